//go:build !windows

package store

import "github.com/google/renameio/v2"

// replace writes a draft in a folder, and renames it over the file.
func replace(path, drafts string, text []byte) error {
	return renameio.WriteFile(path, text, 0o666, renameio.WithTempDir(drafts))
}
