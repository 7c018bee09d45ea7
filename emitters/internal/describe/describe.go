// Package describe words what a schema says for the comments of generated code.
package describe

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/jsonvalue"
	"github.com/crdbind/crdbind/internal/words"
)

// Lines cuts a description into comment lines that hold no control character and no trailing space, with no blank
// line first, last or after another. Whatever else ends a comment or makes a directive is the target's to escape.
func Lines(description string) []string {
	var lines []string
	for line := range strings.SplitSeq(strings.TrimSpace(description), "\n") {
		line = words.Printable(strings.ReplaceAll(strings.TrimRightFunc(line, unicode.IsSpace), "\t", "    "))
		if line != "" || len(lines) > 0 && lines[len(lines)-1] != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// Value gives a JSON value as compact JSON on one printable line.
func Value(value any) string {
	return words.Printable(jsonvalue.Text(value))
}

// Limits lists the bounds that s itself sets, as phrases such as "at most 16 items".
func Limits(s *model.Schema) []string {
	var limits []string
	add := func(phrase string) {
		if phrase != "" {
			limits = append(limits, phrase)
		}
	}
	add(bound(s.Minimum, s.ExclusiveMinimum, "at least ", "more than "))
	add(bound(s.Maximum, s.ExclusiveMaximum, "at most ", "less than "))
	add(bound(s.MultipleOf, false, "a multiple of ", ""))
	add(size(s.MinLength, s.MaxLength, "character"))
	add(size(s.MinItems, s.MaxItems, "item"))
	add(size(s.MinProperties, s.MaxProperties, "key"))
	if s.ListType == model.SetList || s.UniqueItems {
		add("no item twice")
	}
	if s.ListType == model.MapList {
		add("unique by " + words.Printable(strings.Join(s.ListMapKeys, " and ")))
	}
	return limits
}

func bound(limit *float64, exclusive bool, inclusivePhrase, exclusivePhrase string) string {
	if limit == nil {
		return ""
	}
	if exclusive {
		return exclusivePhrase + cmp.Or(powersOfTwo[*limit], Value(*limit))
	}
	return inclusivePhrase + cmp.Or(ends64Bits[*limit], Value(*limit))
}

// A bound is a float64, which rounds the ends of the 64-bit integers to a power of two and prints that rounded again.
var (
	powersOfTwo = map[float64]string{-1 << 63: "-9223372036854775808", 1 << 63: "9223372036854775808", 1 << 64: "18446744073709551616"}
	ends64Bits  = map[float64]string{-1 << 63: "-9223372036854775808", 1 << 63: "9223372036854775807", 1 << 64: "18446744073709551615"}
)

func size(least, most *int64, noun string) string {
	hasLeast := least != nil && *least > 0
	switch {
	case hasLeast && most != nil && *least == *most:
		return "exactly " + words.Count(int(*most), noun)
	case hasLeast && most != nil:
		return strconv.FormatInt(*least, 10) + " to " + words.Count(int(*most), noun)
	case hasLeast:
		return "at least " + words.Count(int(*least), noun)
	case most != nil:
		return "at most " + words.Count(int(*most), noun)
	}
	return ""
}

// Deprecation gives the notice for a deprecated kind, on one line, or "".
func Deprecation(k *model.Kind) string {
	switch {
	case !k.Deprecated:
		return ""
	case k.DeprecationWarning != "":
		return strings.Join(Lines(k.DeprecationWarning), " ")
	}
	return k.APIVersion() + " " + k.Name + " is deprecated."
}
