package main

import (
	"encoding/xml"
	"os"
	"strings"
	"testing"
)

func sample(t *testing.T) string {
	t.Helper()
	result, err := os.ReadFile("../../internal/arena/testdata/result-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	return string(result)
}

func TestCurves(t *testing.T) {
	var svg strings.Builder
	if err := plot(strings.NewReader(sample(t)+strings.ReplaceAll(sample(t), "leftwards", "<&>")), &svg); err != nil {
		t.Fatal(err)
	}
	var parsed struct {
		Curves []struct {
			Points string `xml:"points,attr"`
		} `xml:"g>polyline"`
	}
	if err := xml.Unmarshal([]byte(svg.String()), &parsed); err != nil {
		t.Fatal(err)
	}
	// The quickest shooter has won 0, 2, 3, 3 and 4 of its four games.
	if want := "0.0,300.0 170.0,150.0 340.0,75.0 510.0,75.0 680.0,0.0"; len(parsed.Curves) != 4 || parsed.Curves[0].Points != want {
		t.Errorf("curves %q, want four, the first %q", parsed.Curves, want)
	}
}

func TestRefusals(t *testing.T) {
	for want, input := range map[string]string{
		"no results":          "",
		"result 2: invalid":   sample(t) + "garbage",
		"result 1 is not":     `{"version": 2, "games": 1}`,
		"another placer":      sample(t) + strings.Replace(sample(t), "listed", "apart", 1),
		"at most 7 shooters,": strings.Repeat(sample(t), 4),
	} {
		if err := plot(strings.NewReader(input), new(strings.Builder)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want one with %q", err, want)
		}
	}
}
