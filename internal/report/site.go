package report

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"example.com/battleship/internal/store"
)

// pageMark is in every page that any version of the program has written.
const pageMark = `<script src="step.js" defer></script>`

var (
	anyPage = regexp.MustCompile(`(?i)\.html?$`)
	ourPage = regexp.MustCompile(`^(index|player-\d+)\.html$`)
	assets  = []string{"style.css", "step.js"}
)

// A Site is the text of each file of a league's pages, by name.
type Site map[string][]byte

// Write puts the site in a folder, in place of the whole of an earlier one.
// Files that are no pages, such as those of a repository, stay.
func (s Site) Write(folder string) error {
	earlier, err := SiteIn(folder)
	if err != nil {
		return err
	}
	return store.WriteFolder(folder, s, slices.DeleteFunc(earlier, func(name string) bool { return s[name] != nil }))
}

// SiteIn returns the names of our pages in a folder, which need not exist. It
// refuses a folder with a page or an asset of somebody else's.
func SiteIn(folder string) (pages []string, err error) {
	files, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, file := range files {
		if ourPage.MatchString(file.Name()) && file.Type().IsRegular() {
			text, err := os.ReadFile(filepath.Join(folder, file.Name()))
			if err != nil {
				return nil, err
			}
			if bytes.Contains(text, []byte(pageMark)) {
				pages = append(pages, file.Name())
			}
		}
	}
	for _, file := range files {
		name := file.Name()
		if anyPage.MatchString(name) && !slices.Contains(pages, name) || slices.Contains(assets, name) && pages == nil {
			return nil, fmt.Errorf("%q was not written by report: give --html a folder of its own", filepath.Join(folder, name))
		}
	}
	return pages, nil
}
