package notation

import "slices"

// keep returns a new list of the items that pass a test.
func keep[List ~[]T, T any](list List, test func(T) bool) List {
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return !test(item) })
}

func mapped[T, U any](list []T, change func(T) U) []U {
	changed := make([]U, len(list))
	for i, item := range list {
		changed[i] = change(item)
	}
	return changed
}

func filled(fields []string) []string {
	return keep(fields, func(field string) bool { return field != "" })
}

func either[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

func every[T any](list []T, test func(T) bool) bool {
	return !slices.ContainsFunc(list, func(item T) bool { return !test(item) })
}

// distinct returns the different items of a list, in the order of their first appearance.
func distinct[T comparable](list []T) (items []T) {
	seen := map[T]bool{}
	for _, item := range list {
		if !seen[item] {
			seen[item], items = true, append(items, item)
		}
	}
	return items
}
