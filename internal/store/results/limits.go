package results

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Limits are what a program may take. A limit of 0 is none.
type Limits struct {
	Timeout      time.Duration // for each shot
	StartTimeout time.Duration // for starting and laying its fleet; 0 stands for Timeout
	CPU          time.Duration // in one game
	Memory       Bytes         // of address space
	Resident     Bytes         // of memory in use
}

// A Usage is what a program took in one game, or the most in any of several.
// It is 0 where it is not known.
type Usage struct {
	CPU          time.Duration `json:"cpu_nanoseconds,omitempty"`
	Memory       Bytes         `json:"memory_bytes,omitempty"`        // resident, with shared pages counted once
	AddressSpace Bytes         `json:"address_space_bytes,omitempty"` // of any one process
}

// Most returns the greater of each figure.
func (u Usage) Most(v Usage) Usage {
	return Usage{max(u.CPU, v.CPU), max(u.Memory, v.Memory), max(u.AddressSpace, v.AddressSpace)}
}

// Bytes is an amount of memory. As for contest judges, a megabyte is 2^20 of them.
type Bytes int64

func (b Bytes) String() string {
	return strconv.FormatFloat(math.Round(10*float64(b)/(1<<20))/10, 'f', -1, 64) + "MB"
}

var amount = regexp.MustCompile(`^(\d{1,9}(?:\.\d+)?) ?([KMG])(?:I?B)?$`)

// Set reads a limit such as "64MB", "1.5g" or "32768KiB".
func (b *Bytes) Set(text string) error {
	parts := amount.FindStringSubmatch(strings.ToUpper(strings.TrimSpace(text)))
	if parts != nil {
		number, _ := strconv.ParseFloat(parts[1], 64) // the pattern has checked it
		if *b = Bytes(math.Ldexp(number, 10*strings.Index(" KMG", parts[2]))); *b >= 1<<20 {
			return nil
		}
	}
	return errors.New("it takes 1MB or more, in KB, MB or GB, such as 64MB")
}
