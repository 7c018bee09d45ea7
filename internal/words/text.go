package words

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printable escapes whatever could end a line, move a cursor or reorder text, so that input stays text on one line.
func Printable(text string) string {
	plain := 0
	for plain < len(text) && ' ' <= text[plain] && text[plain] < unicode.MaxASCII {
		plain++
	}
	if !strings.ContainsFunc(text[plain:], needsEscape) {
		return text
	}
	var b strings.Builder
	for _, r := range text {
		if needsEscape(r) {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

func needsEscape(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == unicode.MaxASCII
	}
	return r == utf8.RuneError || r == '\uFEFF' || unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control)
}

// Count gives "1 kind" or "3 kinds".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Suggest gives the end of a message about a mistyped name: the choice that was probably meant, or else all of them.
func Suggest(typed string, choices []string) string {
	if len(choices) == 0 {
		return "there are none"
	}
	if nearest, ok := Nearest(typed, choices); ok {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return "the choices are " + strings.Join(choices, ", ")
}

// Nearest gives the choice that a mistyped name probably meant, if there is one.
func Nearest(typed string, choices []string) (string, bool) {
	const longestName = 300
	if len(choices) == 0 || len(typed) > longestName {
		return "", false
	}
	distance := func(choice string) int { return editDistance(strings.ToLower(typed), strings.ToLower(choice)) }
	nearest := slices.MinFunc(choices, func(a, b string) int { return distance(a) - distance(b) })
	if d := distance(nearest); d <= min(3, max(2, len(nearest)/3)) && d < len(nearest) {
		return nearest, true
	}
	i := slices.IndexFunc(choices, func(choice string) bool { return strings.HasPrefix(typed, choice) })
	return choices[max(i, 0)], i >= 0
}

// editDistance counts the letters added, dropped, changed or swapped.
func editDistance(a, b string) int {
	cost := make([][]int, len(a)+1)
	for i := range cost {
		cost[i] = make([]int, len(b)+1)
		for j := range cost[i] {
			switch {
			case i == 0 || j == 0:
				cost[i][j] = i + j
			case a[i-1] == b[j-1]:
				cost[i][j] = cost[i-1][j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				cost[i][j] = 1 + min(cost[i-2][j-2], cost[i-1][j], cost[i][j-1])
			default:
				cost[i][j] = 1 + min(cost[i-1][j-1], cost[i-1][j], cost[i][j-1])
			}
		}
	}
	return cost[len(a)][len(b)]
}
