package browsertest

import (
	"fmt"
	"os"
	"path/filepath"
)

// use waits until a user could point at an element, and then runs statements on it
// as node, at x and y. Both happen in one turn of the page, so no reply comes between.
func (b *tab) use(selector, script string) {
	b.Helper()
	b.until(`(node => {
		if (!node) return false;
		node.scrollIntoView({block: "nearest"});
		const box = node.getClientRects()[0] ?? new DOMRect();
		const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
		if (node.closest("#empty, [inert]") || !node.contains(document.elementFromPoint(x, y))) return false;
		` + script + `;
		return true;
	})(` + element(selector) + ")")
}

// click comes from inside the page. The mouse would miss a button that a reply has just moved.
func (b *tab) click(selectors ...string) {
	b.Helper()
	for _, selector := range selectors {
		b.use(selector, "node.focus(), node.click()")
	}
}

// pick clicks the button in an element that has the words in it.
func (b *tab) pick(selector, words string) {
	b.Helper()
	b.until(fmt.Sprintf(`[...document.querySelectorAll(%q)].some((node) => node.textContent.includes(%q) && !node.click())`, selector+" button", words))
}

// doubleTap clicks on two elements, in one spot and 150 ms apart by the events' own times.
func (b *tab) doubleTap(first, second string) {
	b.Helper()
	b.use(first, `window.tapped = (window.tapped ?? 0) + 1e6;
		for (const [i, target] of [node, `+element(second)+`].entries()) {
			const tap = new MouseEvent("click", {bubbles: true, detail: i + 1, clientX: -100, clientY: -100});
			target.dispatchEvent(Object.defineProperty(tap, "timeStamp", {value: window.tapped + 150 * i}));
		}`)
}

// The steps of a real finger or mouse.
var down, up = object{"type": "pointerDown", "button": 0}, object{"type": "pointerUp", "button": 0}

// to returns a move to an element. No reply that is on its way may move that.
func (b *tab) to(selector string) object {
	b.Helper()
	b.use(selector, "window.point = [x, y].map(Math.round)")
	point := value[[2]int](b, "window.point")
	return object{"type": "pointerMove", "x": point[0], "y": point[1], "duration": 0}
}

func (b *tab) point(device string, steps ...object) {
	b.Helper()
	b.do("actions", object{"actions": []object{{"type": "pointer", "id": device, "parameters": object{"pointerType": device}, "actions": steps}}})
}

func (b *tab) touch(selector string) {
	b.Helper()
	b.point("touch", b.to(selector), down, up)
}

func (b *tab) drag(from, to string) {
	b.Helper()
	b.point("mouse", b.to(from), down, b.to(to), up)
}

// WebDriver's names for keys.
const (
	keyTab, keyEnter, keyEnd, keyHome = "\ue004", "\ue007", "\ue010", "\ue011"
	keyRight, keyDown                 = "\ue014", "\ue015"
)

func (b *tab) press(keys ...string) {
	b.Helper()
	var steps []object
	for _, key := range keys {
		steps = append(steps, object{"type": "keyDown", "value": key}, object{"type": "keyUp", "value": key})
	}
	b.do("actions", object{"actions": []object{{"type": "key", "id": "keyboard", "actions": steps}}})
}

// enter sets a field, as pasting into it or picking from it does.
func (b *tab) enter(selector, text string) {
	b.Helper()
	b.use(selector, fmt.Sprintf(`node.focus(), node.value = %q, node.dispatchEvent(new Event("change"))`, text))
}

// download returns the file that a click saves, in Chromium.
func (b *tab) download(selector, name string) (text string) {
	b.Helper()
	b.click(selector)
	path := filepath.Join(b.downloads, name)
	eventually(b, func() error {
		saved, err := os.ReadFile(path)
		if text = string(saved); err == nil && text == "" {
			return fmt.Errorf("%s is empty", name)
		}
		return err
	})
	check(b, os.Remove(path))
	return text
}

// upload opens a file with some text under Review, and returns its path.
func (b *tab) upload(name, text string) string {
	b.Helper()
	path := filepath.Join(b.TempDir(), name)
	check(b, os.WriteFile(path, []byte(text), 0o600))
	b.until(element("#file") + " && !" + element("main") + ".inert")
	for _, id := range value[map[string]string](b, element("#file")) {
		b.do("element/"+id+"/value", object{"text": path})
	}
	return path
}
