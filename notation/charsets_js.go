package notation

import (
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// encodingNamed knows only the encodings that errors offer. The tables for all
// would make a page's download much larger.
func encodingNamed(name string) encoding.Encoding {
	return map[string]encoding.Encoding{
		"utf-8":        unicode.UTF8,
		"utf-16le":     unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		"utf-16be":     unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		"windows-1250": charmap.Windows1250,
		"windows-1251": charmap.Windows1251,
		"windows-1252": charmap.Windows1252,
	}[name]
}
