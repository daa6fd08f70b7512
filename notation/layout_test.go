package notation_test

import (
	"strings"
	"testing"

	"example.com/battleship/notation"
)

func TestLayoutsAsArraysAndLists(t *testing.T) {
	const flags, drawn, listed = "size=3x4 fleet=2,3", "##../..../.###", "A1-A2, C2-C4"
	for _, r := range []reading{
		{"sea = [[1, 1, 0, 0],\n       [0, 0, 0, 0],\n       [0, 1, 1, 1]]", flags, drawn},
		{"var field = [\n  [1,1,0,0], // top\n  [0,0,0,0],\n  [0,1,1,1],\n];", flags, drawn},
		{"int[][] battleField = {{1, 1, 0, 0}, {0, 0, 0, 0}, {0, 1, 1, 1}};", flags, drawn},
		{"int a1[3][4] = {\n{1, 1, 0, 0},\n{0, 0, 0, 0},\n{0, 1, 1, 1}\n};", flags, drawn},
		{"sea := [][]int{{1, 1, 0, 0}, {0, 0, 0, 0}, {0, 1, 1, 1}}", flags, drawn},
		{"array([[1, 1, 0, 0],\n       [0, 0, 0, 0],\n       [0, 1, 1, 1]], dtype=int8)", flags, drawn},
		{"[[1 1 0 0]\n [0 0 0 0]\n [0 1 1 1]]", flags, drawn},
		{"[[1. 1. 0. 0.]\n [0. 0. 0. 0.]\n [0. 1. 1. 1.]]", flags, drawn},
		{"fleet = [[1,1,0,0],[0,0,0,0],[0,1,1,1]]", flags, drawn},
		{"поле =\nvec![vec![1,1,0,0],vec![0,0,0,0],vec![0,1,1,1]]", flags, drawn},
		{"board:\n- [1,1,0,0]\n- [0,0,0,0]\n- [0,1,1,1]", flags, drawn},
		{"((1,1,0,0),(0,0,0,0),(0,1,1,1))", flags, drawn},
		{"A = [1 1 0 0; 0 0 0 0; 0 1 1 1]", flags, drawn},
		{"[1,1,0,0,0,0,0,0,0,1,1,1]", flags, drawn},
		{"[1,1,0,0], [0,0,0,0], [0,1,1,1]", flags, drawn},
		{"{\n \"grid\": [\n  [\n   1,\n   1,\n   0,\n   0\n  ],\n  [0,0,0,0],\n  [0,1,1,1]\n ]\n}", flags, drawn},
		{"rows = [\n  \"XX..\",\n  \"....\",\n  \".XXX\",\n]", flags, drawn},
		{"[[True, True, False, False], [False, False, False, False], [False, True, True, True]]", flags, drawn},
		{`[[".","X","X"],[".",".","."],["X",".","."]]`, "", "!--size 3x3"},
		{`{"touch": "none", "grid": [[1,1,0,0],[0,0,0,0],[0,1,1,1]]}`, flags, "!line 1"},
		{"xx00/0000/0xxx", flags, drawn},
		{"1 1 0\n0 0 0", "size=2x3 fleet=1,2", "##./..."},
		{"wBB\nwww\nAww", "size=3x3 fleet=1,2", "!w=water"},
		{"fleet: A1-A2, C1", "size=3x3 fleet=1,2", "A1-A2, C1"},
		{"> 1 1 0\n> 2 2\n< MISSED", "size=3x3 fleet=2", "!a transcript is no layout"},
		{"O O ~ ~\n~ ~ ~ ~\n~ O O O", flags, `!--legend O=ship,~=water`},
		{"O O ~ ~\n~ ~ ~ ~\n~ ~ ~ ~", "", `!--legend O=ship,~=water`},
		{"D D . .\n. . . .\n. C C C", flags, `!--legend D=ship,C=ship`},
		{"# x o .\n. . o .\n. # # #", flags, `!#=ship,x=ship,o=ship,.=water`},
		{"2200\n0000\n0333", flags, `!--legend 2=ship,3=ship`},
		{"A1-A2 C2-C4", flags, listed},
		{"Sunday, room B2\nA1-A2 C2-C4", flags, listed},
		{"SS.O", "size=1x4 fleet=sub,2,oiler,1", "!initial of the oiler"},
		{"My fleet\n1. a2 – a1\n2. c2..c4 # the long one", flags, listed},
		{"A1:A2, C2 to C4", flags, listed},
		{"A1 A2\nC2,C3,C4", flags, listed},
		{`["A1-A2", "C2-C4"]`, flags, listed},
		{"А1-Б1 Б3-Г3", flags, listed},
		{"A1-A2 C1", "size=3x4 fleet=1,2", "A1-A2, C1"},
		{"ship: A1, ship: A3", "size=3x4 fleet=1,1", "A1, A3"},
		{"fleet: cruiser A1-A3", "", "A1-A3 cruiser"},
		{"A1 A3", "size=3x4 fleet=1,1", "A1, A3"},
		{"cruiser: A1-A3, sub: B1-B3", "", "A1-A3 cruiser, B1-B3 submarine"},
		{"A1-A3 (cruiser) B1-B3 (sub)", "", "A1-A3 cruiser, B1-B3 submarine"},
		{"A1-A3, sub B1-B3", "", "A1-A3, B1-B3 submarine"},
		{"sub A1-A3 cruiser", "", "!write a name before its ship"},
		{"ship,from,to\naircraft carrier,A1,A5\n3,C1,C3", "", "A1-A5 aircraft carrier, C1-C3"},
		{"1 1 0\n3 2 0", flags, "A1-A2 2-ship, C2-C4 3-ship"},
		{"x,y,t\n1,1,0\n1,4,1", flags, "A1-A2 2-ship, A4-C4 3-ship"},
		{"0 0 0 2 1 0", flags + " origin=0", "A1-A2 2-ship, C2-C4 3-ship"},
		{"0 0 0\n2 1 0", flags, "!--origin 0"},
		{"1 1 0\n3 3 0", flags, "!line 2: the 3-ship at C3 runs off"},
		{"1 1 0\n3 1 0\n2 1 0", flags, "!ship 3"},
		{"A1-A2 A2-A4", flags, "!overlap"},
		{"A1-B2", flags, "!bent ships"},
		{"A1 A2 B2", flags, "!bent ships"},
		{"A1-A2\nC2-C9", flags, "!line 2: C9 is off"},
		{"A1 H\nC2 V", flags, `!line 1: the ship at A1 needs its length, as in "A1 H 2"`},
		{"A1 H 2\nA4,3,vertical", flags, "A1-A2 2-ship, A4-C4 3-ship"},
		{"A1 H patrol boat, C1 V carrier", "rules=hasbro", "A1-A2 patrol boat, C1-G1 carrier"},
		{"2-ship A1 across, 3-ship A4 down", flags, "A1-A2 2-ship, A4-C4 3-ship"},
		{"A1 h 2, A4 v 3", flags, "A1-A2 2-ship, A4-C4 3-ship"},
		{"carrier H1 H\nsub B2 down\nJ1 across 3", "", "H1-H5 aircraft carrier, B2-D2 submarine, J1-J3"},
		{"B1 V 2", flags + " letters=columns", "A2-B2 2-ship"},
		{"carrier A1 right", "", "A1-A5 aircraft carrier"},
		{"1-палубные: а1, в1\n2-палубные: а3-б3", "size=3x3 fleet=1,1,2", "A1 1-ship, A3, C1-C2 2-ship"},
		{"col,row,vertical\n1,1,0\n2,3,0", flags, `!read as "x y t"`},
		{"row,col,horizontal\n1,1,1\n3,2,1", flags, `!read as "x y t"`},
		{"row,col,vertical\n1,1,0\n3,2,0", flags, "A1-A2 2-ship, C2-C4 3-ship"},
		{`[{"row":1,"col":3,"vertical":0},{"row":3,"col":2,"vertical":0}]`, flags, "!line 1"},
		{`[{"name":"destroyer","cells":["A1","A2"]}]`, "", "A1-A2 destroyer"},
		{`{"cruiser":["A1","A2"],"destroyer":["C1","C2","C3"]}`, "", "!has length 3"},
		{"##.*\n*...\n.###", flags, `!--legend *=ship`},
		{"==..\n....\n.===", flags + " legend===ship", "##../..../.###"},
		{"C1 V 2", flags, "!runs off"},
		{"A1 - H 2", "", "A1-A2 destroyer"},
		{"A1 H V 2", flags, "!no ship"},
		{"A1-3", flags, "!"},
		{"cruiser A1-A2", "", "!has length 3"},
		{"A1-A2\nand more", flags, "!line 2"},
	} {
		var got []string
		layout, err := notation.ReadLayout(strings.NewReader(r.text), r.settings())
		if err == nil && layout.Listed == nil {
			got = append(got, strings.Join((&notation.Board{Sunk: layout.Ships}).Rows(layout.Rules), "/"))
		} else if err == nil {
			for _, ship := range layout.Listed {
				got = append(got, strings.TrimSpace(ship.Berth.String()+" "+ship.Name))
			}
		}
		r.check(t, got, err)
	}
}
