// Site writes the board as a static site, with its Go code as WebAssembly:
//
//	go run ./cmd/site DIR
package main

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"example.com/battleship/internal/web"
)

// static has the files that the site needs beside the page.
//
//go:embed static
var static embed.FS

const (
	// It is WebAssembly in gzip. Some hosts would serve .gz as an encoding, and some refuse a type that they do not know.
	programFile = "board.bin"
	// offlineFile lists all the others, with their hashes. A folder that has it is a site's.
	offlineFile = "offline-worker.js"
)

// head is what the site adds to the page. Its policy is the server's, as far as
// a tag can state it and workers allow.
const head = `  <meta name="program" content="%s" data-bytes="%d" />
    <meta name="theme-color" content="#14406b" />
    <link rel="manifest" href="manifest.json" />
    <link rel="apple-touch-icon" href="icon.png" />
    <meta http-equiv="Content-Security-Policy" content="default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'; form-action 'none'" />
  </head>`

func main() {
	if len(os.Args) != 2 || strings.HasPrefix(os.Args[1], "-") {
		fmt.Fprintln(os.Stderr, "usage: go run ./cmd/site DIR")
		os.Exit(2)
	}
	if err := write(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "site:", err)
		os.Exit(1)
	}
}

func write(dir string) error {
	if exists(dir, "index.html") && !exists(dir, offlineFile) {
		return fmt.Errorf("%s has another site's index.html: name an empty or a new folder", dir)
	}
	files, err := siteFiles()
	if err != nil {
		return err
	}
	size := 0
	for name, data := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, data, 0o666)); err != nil {
			return err
		}
		size += len(data)
	}
	_, err = fmt.Printf("%s: %d files, %.2f MB\n", filepath.Join(dir, "index.html"), len(files), float64(size)/1e6)
	return err
}

func exists(dir, name string) bool {
	_, err := os.Stat(filepath.Join(dir, name))
	return err == nil
}

// siteFiles returns the contents of each file by its path.
func siteFiles() (map[string][]byte, error) {
	files := map[string][]byte{}
	if err := errors.Join(add(files, web.Page, "page"), add(files, static, "static"), addProgram(files)); err != nil {
		return nil, err
	}
	files["index.html"] = bytes.Replace(files["index.html"], []byte("</head>"), fmt.Appendf(nil, head, programFile, len(files[programFile])), 1)

	// A browser looks for a new version by comparing this one file.
	hashes := map[string]string{}
	for name, data := range files {
		hash := sha256.Sum256(data)
		hashes[name] = "sha256-" + base64.StdEncoding.EncodeToString(hash[:])
	}
	version := fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, hashes)))
	delete(hashes, offlineFile) // the browser keeps that itself
	site, err := json.Marshal(map[string]any{"version": version, "hashes": hashes})
	files[offlineFile] = fmt.Appendf(nil, "const site = %s;\n\n%s", site, files[offlineFile])
	return files, err
}

func add(files map[string][]byte, from fs.FS, folder string) error {
	return fs.WalkDir(from, folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[strings.TrimPrefix(path, folder+"/")], err = fs.ReadFile(from, path)
		}
		return err
	})
}

// addProgram adds the WebAssembly, and the script of the same Go that runs it.
func addProgram(files map[string][]byte) error {
	folder, err := os.MkdirTemp("", "site")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	built := filepath.Join(folder, "board.wasm")
	if _, err := goTool("build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", built, "example.com/battleship/cmd/site/wasm"); err != nil {
		return err
	}
	root, err := goTool("env", "GOROOT")
	if err != nil {
		return err
	}
	if files["wasm_exec.js"], err = os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js")); err != nil {
		return err
	}
	code, err := os.ReadFile(built)
	if err != nil {
		return err
	}
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, err = writer.Write(code)
	err = errors.Join(err, writer.Close())
	files[programFile] = packed.Bytes()
	return err
}

func goTool(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(output)), nil
}
