package cellib

import (
	"fmt"
	"strconv"
	"strings"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"golang.org/x/mod/semver"

	"github.com/crdbind/crdbind/internal/pattern"
)

// A version is a semantic version.
type version struct {
	// text starts with the v that package semver needs.
	text    string
	numbers [3]uint64
}

func compareVersions(a, b version) int { return semver.Compare(a.text, b.text) }

var versionClass = &class[version]{
	Type:  cel.ObjectType("kubernetes.Semver"),
	equal: func(a, b version) bool { return compareVersions(a, b) == 0 },
	parse: parseVersion,
}

// parseVersion wants all three numbers, and no number beyond 64 bits.
func parseVersion(text string) (version, error) {
	v := version{text: "v" + text}
	withoutBuild, _, _ := strings.Cut(text, "+")
	release, prerelease, _ := strings.Cut(withoutBuild, "-")
	valid := semver.IsValid(v.text) && strings.Count(release, ".") == 2
	for i, part := range strings.Split(release+"."+prerelease, ".") {
		n, err := strconv.ParseUint(part, 10, 64)
		valid = valid && (err == nil || !pattern.Compile(`^\d+$`).MatchString(part))
		if i < len(v.numbers) {
			v.numbers[i] = n
		}
	}
	if !valid {
		return v, fmt.Errorf("%q is no semantic version", text)
	}
	return v, nil
}

// normalized drops a leading v and leading zeros, and adds the numbers that are missing.
func normalized(text string) string {
	parts := strings.SplitN(strings.TrimPrefix(text, "v"), ".", 3)
	for i, part := range parts {
		if len(part) > 1 {
			part = strings.TrimLeft(part, "0")
			if part == "" || part[0] < '0' || part[0] > '9' {
				part = "0" + part
			}
			parts[i] = part
		}
	}
	if strings.ContainsAny(parts[len(parts)-1], "+-") && len(parts) < 3 {
		return text // a short version may have no suffix
	}
	return strings.Join(parts, ".") + strings.Repeat(".0", 3-len(parts))
}

func versions() []cel.EnvOption {
	lenient := func(args ...ref.Val) ref.Val {
		if args[1] == types.True {
			return versionClass.parsed(normalized(text(args[0])))
		}
		return versionClass.parsed(text(args[0]))
	}
	options := append(versionClass.ordering(compareVersions),
		versionClass.constructor("semver"), versionClass.predicate("isSemver"),
		function("semver", versionClass.Type, lenient, cel.StringType, cel.BoolType),
		function("isSemver", cel.BoolType, func(args ...ref.Val) ref.Val { return types.Bool(!types.IsError(lenient(args...))) }, cel.StringType, cel.BoolType))
	for i, name := range []string{"major", "minor", "patch"} {
		options = append(options, getter(versionClass, name, cel.IntType, func(v version) int64 { return int64(v.numbers[i]) }))
	}
	return options
}
