package notation_test

import "testing"

func TestWrecks(t *testing.T) {
	const reveal, sinking = "rules=hackerrank", "F6 hit, F7 sunk F6-F7, A1 miss"
	checkRecords(t, []reading{
		{"F6 hit\nF7 sunk F6-F7\nA1 miss", reveal, sinking},
		{"f6 h, f7 s f7 - f6, a1 m", reveal, sinking},
		{"1. F6 hit 2. F7 hit and sunk (F6-F7) 3. A1 miss", reveal, sinking},
		{"F6 hit\nF7 sunk the 2-ship: F6 to F7\nA1 miss", reveal, sinking},
		{"6,6 hit, 6,7 sunk 6,6-6,7, 1,1 miss", reveal, sinking},
		{"Е6 ранен\nЖ6 убит Е6-Ж6\nА1 мимо", reveal, sinking},
		{"cell,result\nF6,hit\nF7,sunk F6-F7\nA1,miss", reveal, sinking},
		{"cell,result,ship\nF6,hit,\nF7,sunk,F6-F7\nA1,miss,", reveal, sinking},
		{"where,what,which\nF6,hit,\nF7,sunk,F6-F7\nA1,miss,", reveal, sinking},
		{"row,col,hit,sunk\n6,6,1,\n6,7,1,F6-F7\n1,1,0,", reveal, sinking},
		{`[{"cell":"F6","result":"hit"},{"cell":"F7","result":"sunk","cells":"F6-F7"},{"cell":"A1","result":"miss"}]`, reveal, sinking},
		{"cell,result,wreck\nF7,sunk,F7", reveal, "F7 sunk F7"},
		{"F7 sunk F7 A1 sunk A1 B2 m", reveal, "F7 sunk F7, A1 sunk A1, B2 miss"},
		{"##x\no..\nB3 sunk A3-B3", reveal + " size=2x3 fleet=2,2", "##x/o.., B3 sunk A3-B3"},
		{"ddh\nm--", reveal + " size=2x3 fleet=2,2", "##x/o.."},
		{"F6 hit\nF7 sunk F6-F7\nA1 miss", "announce=sunk", "F6 hit, F7 sunk, A1 miss"},
		{"F7 sunk, A1 miss", reveal, "!where was the ship?"},
		{"F7 sunk", reveal, "!--announce sunk"},
		{"F7 sunk A1-A2", reveal, "!no ship of this fleet over F7"},
		{"F7 sunk F7-G8", reveal, "!not one straight ship"},
		{"F7 sunk F2-F7", reveal, "!no ship of this fleet"},
		{"F7 sunk F7 F8", reveal, "!F8 has no answer"},
		{"F7 hit F6-F7", reveal, "!line 1"},
		{"Ж6 убит Ж6\nЖ6 убит Е6-Ж6", reveal, `!Ж6 is now "sunk Е6-Ж6", but was "sunk Ж6"`},
	})
}
