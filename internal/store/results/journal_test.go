package results

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// today returns the settings with which a run would now go on with a file.
func today(t *testing.T, text []byte) Settings {
	reader, err := NewReader(bytes.NewReader(text))
	must(t, err)
	s := reader.Settings()
	s.Sandbox, s.Fingerprints = "auto", Fingerprints{}
	for _, name := range s.Names() {
		s.Fingerprints[name] = "new"
	}
	return s
}

// resumed returns the tally of a file that is opened to go on with, and what the file then holds.
func resumed(t *testing.T, text []byte, s Settings, resume Resume) (*Tally, []byte) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "r")
	must(t, os.WriteFile(path, text, 0o666))
	journal, tally, err := OpenJournal(path, s, &resume)
	must(t, err)
	must(t, journal.Close())
	return tally, readFile(t, path)
}

func TestFilesWithoutFingerprintsResumeAsTheyAre(t *testing.T) {
	for _, path := range []string{"testdata/version-1.jsonl", "testdata/version-2.jsonl"} {
		text := readFile(t, path)
		tally, after := resumed(t, text, today(t, text), Resume{})
		if played, planned := tally.Progress(1); played != planned || !bytes.Equal(after, text) {
			t.Errorf("%s has %d of %d games, and holds\n%s", path, played, planned, after)
		}
	}
}

// A torn line is cut off in place, which a disk that is nearly full allows.
func TestATornLineIsAllThatGoes(t *testing.T) {
	text := readFile(t, sample)
	if _, after := resumed(t, []byte(string(text)+`{"torn`), today(t, text), Resume{}); !bytes.Equal(after, text) {
		t.Errorf("it holds\n%s", after)
	}
}

func TestAReplayKeepsEveryOtherGame(t *testing.T) {
	text := readFile(t, sample)
	s := today(t, text)
	tally, after := resumed(t, text, s, Resume{Replay: s.Names()[2:]})
	before, kept := strings.SplitAfter(string(text), "\n"), strings.SplitAfter(string(after), "\n")
	if played, _ := tally.Progress(1); played != 2 || strings.Join(kept[1:], "") != before[1]+before[2] || !strings.Contains(kept[0], `":"new"},`) {
		t.Errorf("%d games are left, in\n%s", played, after)
	}
}

func TestAFileThatAnEditorHasEncodedResumesWhole(t *testing.T) {
	text := readFile(t, sample)
	_, games, _ := bytes.Cut(text, []byte("\n"))
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(text)
	must(t, err)
	for _, saved := range [][]byte{wide, []byte("\uFEFF" + string(text) + `{"torn`)} {
		if _, after := resumed(t, saved, today(t, text), Resume{}); !bytes.HasPrefix(after, []byte(headerStart)) || !bytes.HasSuffix(after, games) {
			t.Errorf("it holds\n%s", after)
		}
	}
}
