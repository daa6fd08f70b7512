package notation_test

import (
	"bytes"
	"errors"
	"io"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"example.com/battleship/notation"
)

func TestEncodings(t *testing.T) {
	russian, western := charmap.Windows1251, charmap.Windows1252
	unmarked := encode(t, unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), "rules: russian\nГ3 мимо")
	checkRecords(t, []reading{
		{encode(t, western, "\nfleet: Zerstörer 1"), "", "!line 2: the text is not UTF-8"},
		{encode(t, western, "fleet: Zerstörer 1\nB2 versenkt Zerstörer"), "encoding=latin1", "B2 sunk zerstörer"},
		{encode(t, western, "· × ·"), "size=1x3 fleet=2 encoding=windows-1252", ".x."},
		{encode(t, russian, "Г3 miss"), "", "!--encoding windows-1251"},
		{encode(t, russian, "Г3 МИМО\nД3 РАНЕН"), "encoding=windows-1251", "C4 miss, C5 hit"},
		{encode(t, charmap.CodePage866, "Г3 м"), "encoding=cp866", "C4 miss"},
		{encode(t, russian, "#.х\n#.о"), "size=2x3 fleet=2", "!line 1: the text is not UTF-8"},
		{encode(t, western, "fleet: #ö 2"), "", "!line 1: the text is not UTF-8"},
		{unmarked, "", "!--encoding utf-16be"},
		{unmarked, "encoding=utf-16be", "C4 miss"},
		{"\ufeffГ3 мимо", "encoding=windows-1251", "C4 miss"},
		{"# caf\xe9\nГ3 мимо // caf\xe9", "", "C4 miss"},
		{"Caf\xe9 game\nГ3 мимо", "encoding=utf-8", "!line 1: the text is not"},
		{"E5 miss", "encoding=morse", "!not known"},
	})
}

func TestPhotoIsNoRecordWhateverItsSize(t *testing.T) {
	for _, size := range []int{0, 2 * notation.MaxSize} {
		for _, settings := range []notation.Settings{nil, {"encoding": "windows-1252"}} {
			_, err := notation.Read(strings.NewReader("\xff\xd8\xff\xe0\x00\x10JFIF\x00"+strings.Repeat("\xab", size)), settings)
			if !errors.Is(err, notation.ErrNotText) || notation.Choices(err) != nil {
				t.Errorf("%d bytes with %v: %v", size, settings, err)
			}
		}
	}
}

func TestDecode(t *testing.T) {
	for text, want := range map[string]string{"": "", "a": "a", "\xe9\n": "\xe9\n", "\ufeff{}": "{}", "\xff\xfe{\x00}\x00": "{}"} {
		if got, err := io.ReadAll(notation.Decode(strings.NewReader(text))); string(got) != want || err != nil {
			t.Errorf("%q is decoded as %q, %v", text, got, err)
		}
	}
}

func TestWesternNameStaysWestern(t *testing.T) {
	text, err := os.ReadFile("testdata/input/western-name.txt")
	if err != nil {
		t.Fatal(err)
	}
	_, err = notation.Read(bytes.NewReader(text), nil)
	refusal{line: 2, reason: "not UTF-8: save it so, or name its encoding --encoding windows-1252"}.check(t, err)
	if header, err := (notation.Settings{"encoding": "latin1"}).ReadHeader(bytes.NewReader(text)); header["fleet"] != "Großkampfschiff 3, boot 2" {
		t.Errorf("the header is %v, %v", header, err)
	}
	record, err := notation.Read(bytes.NewReader(text), notation.Settings{"encoding": "windows-1252"})
	if err != nil || record.Rules.Get("fleet") != "boot 2, großkampfschiff 3" {
		t.Errorf("got %v, %v", record, err)
	}
}
