package formats

import (
	"strings"

	"github.com/crdbind/crdbind/internal/pattern"
)

// cardNumbers are the ranges of Visa, Mastercard, Discover, American Express, Diners Club and JCB.
const cardNumbers = `^(?:4\d{12}|4\d{15}|5[1-5]\d{14}|6011\d{12}|65\d{14}|3[47]\d{13}|30[0-5]\d{11}|3[68]\d{12}|2131\d{11}|1800\d{11}|35\d{14})$`

// isCreditCard passes over whatever is no digit.
func isCreditCard(text string) bool {
	digits := pattern.Compile(`\D`).ReplaceAllString(text, "")
	luhn := 0
	for i, digit := range digits {
		n := int(digit - '0')
		if (len(digits)-i)%2 == 0 {
			n = n*2%10 + n/5
		}
		luhn += n
	}
	return luhn%10 == 0 && pattern.Compile(cardNumbers).MatchString(digits)
}

func isISBN10(text string) bool {
	return hasCheckDigit(text, `^\d{9}[\dX]$`, 11, func(i int) int { return i + 1 })
}

func isISBN13(text string) bool {
	return hasCheckDigit(text, `^\d{13}$`, 10, func(i int) int { return 1 + i%2*2 })
}

func hasCheckDigit(text, form string, modulus int, weight func(index int) int) bool {
	digits := pattern.Compile(`[-\s]`).ReplaceAllString(text, "")
	sum := 0
	for i, digit := range digits {
		sum += weight(i) * strings.IndexRune("0123456789X", digit)
	}
	return sum%modulus == 0 && pattern.Compile(form).MatchString(digits)
}
