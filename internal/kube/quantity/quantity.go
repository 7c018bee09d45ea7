// Package quantity reads and computes with Kubernetes' quantities, such as 500m and 2Gi.
package quantity

import (
	"errors"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/crdbind/crdbind/internal/pattern"
)

// Words completes the sentence "must be …".
const Words = "a quantity: a number with an optional suffix, such as 2, 500m, 1.5G or 128Mi"

// IsPattern reports whether a pattern is one that CRD generators write for a quantity.
func IsPattern(source string) bool {
	return strings.Contains(source, "[KMGTPE]i") && strings.Contains(source, "[numkMGTPE]")
}

// A Quantity is digits × 10^exponent. It is never changed once made.
type Quantity struct {
	digits   *big.Int
	exponent int
	// wide is set once Kubernetes would hold the value as a big decimal, which it never calls an integer.
	wide bool
}

// FromInt gives a whole quantity.
func FromInt(n int64) Quantity { return Quantity{digits: big.NewInt(n)} }

var (
	errForm         = errors.New("must be " + Words)
	decimalSuffixes = map[string]int{"n": -9, "u": -6, "m": -3, "": 0, "k": 3, "M": 6, "G": 9, "T": 12, "P": 15, "E": 18}
	binarySuffixes  = map[string]int{"Ki": 10, "Mi": 20, "Gi": 30, "Ti": 40, "Pi": 50, "Ei": 60}
)

// nano is the exponent of the smallest step. Anything finer is rounded away from zero.
const nano = -9

// Parse reads a quantity. The number may be left out, and is then zero.
func Parse(text string) (Quantity, error) {
	parts := pattern.Compile(`^([-+]?)(0*)(\d*)(?:\.(\d*))?([eE][-+]?\d+|[a-zA-Z]*)$`).FindStringSubmatch(text)
	if text == "" || parts == nil {
		return Quantity{}, errForm
	}
	sign, zeros, whole, fraction, suffix := parts[1], parts[2], parts[3], parts[4], parts[5]
	exponent, isDecimal := decimalSuffixes[suffix]
	shift, isBinary := binarySuffixes[suffix]
	if !isDecimal && !isBinary {
		power, err := strconv.ParseInt(suffix[1:], 10, 64)
		if err != nil {
			return Quantity{}, errForm
		}
		exponent = int(int32(power))
	}
	q := Quantity{digits: new(big.Int), exponent: exponent - len(fraction)}
	q.digits.SetString("0"+whole+fraction, 10)
	q.digits.Lsh(q.digits, uint(shift))

	length := max(len(whole), 1) + len(fraction)
	q.wide = q.exponent < nano || length > 18 || isBinary && (fraction != "" || length+shift*3/10 > 14)
	if q.wide {
		if zeros+whole+fraction == "" {
			return Quantity{}, errForm
		}
		q = q.inNanos()
		if most := FromInt(math.MaxInt64); isBinary && q.Compare(most) > 0 {
			q.digits, q.exponent = most.digits, 0
		}
	}
	if sign == "-" {
		q.digits.Neg(q.digits)
	}
	return q, nil
}

// mostShift keeps 1e999999999 from being written out. Quantities that far apart still compare rightly.
const mostShift = 10_000

func powerOfTen(n int) *big.Int {
	return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(min(n, mostShift))), nil)
}

// inNanos rounds up a quantity that is not negative.
func (q Quantity) inNanos() Quantity {
	switch {
	case q.exponent > mostShift:
		return q
	case q.exponent >= nano:
		return Quantity{q.scaled(nano), nano, q.wide}
	}
	nanos, rest := new(big.Int).QuoRem(q.digits, powerOfTen(nano-q.exponent), new(big.Int))
	return Quantity{nanos.Add(nanos, big.NewInt(int64(rest.Sign()))), nano, q.wide}
}

// scaled gives the digits for a smaller exponent.
func (q Quantity) scaled(exponent int) *big.Int {
	return new(big.Int).Mul(q.digits, powerOfTen(q.exponent-exponent))
}

// Sign gives -1, 0 or 1.
func (q Quantity) Sign() int { return q.digits.Sign() }

// Compare gives -1, 0 or 1 as q is less than, equal to or greater than other.
func (q Quantity) Compare(other Quantity) int {
	exponent := min(q.exponent, other.exponent)
	return q.scaled(exponent).Cmp(other.scaled(exponent))
}

// Add gives the sum.
func (q Quantity) Add(other Quantity) Quantity {
	wide := q.wide || other.wide
	switch {
	case !wide && other.Sign() == 0:
		return q
	case !wide && q.Sign() == 0:
		return other
	}
	exponent := min(q.exponent, other.exponent)
	a, b := q.scaled(exponent), other.scaled(exponent)
	sum := new(big.Int).Add(a, b)
	return Quantity{sum, exponent, wide || !a.IsInt64() || !b.IsInt64() || !sum.IsInt64()}
}

// Negated gives the quantity with the other sign.
func (q Quantity) Negated() Quantity { return Quantity{new(big.Int).Neg(q.digits), q.exponent, q.wide} }

// Int gives the value if Kubernetes calls it an integer, which depends on how it was written: 1000m is none.
func (q Quantity) Int() (int64, bool) {
	if q.wide || q.exponent < 0 {
		return 0, false
	}
	whole := q.scaled(0)
	return whole.Int64(), whole.IsInt64()
}

// Float gives about the value.
func (q Quantity) Float() float64 {
	digits, _ := new(big.Float).SetInt(q.digits).Float64()
	return digits * math.Pow10(q.exponent)
}
