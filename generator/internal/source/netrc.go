package source

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/internal/textfile"
)

var (
	// netrcToken matches what to skip (a comment line, or a macro up to its empty line), a quoted token or a plain one.
	// The Go libraries for this format take no quotes, which curl and git do.
	netrcToken   = regexp.MustCompile(`(?m)^[ \t]*#.*|^[ \t]*macdef .*(?:\n.*\S.*)*|("(?:[^"\\\n]|\\.)*")(?:\s|$)|(\S+)`)
	netrcEscapes = strings.NewReplacer(`\n`, "\n", `\r`, "\r", `\t`, "\t", `\"`, `"`, `\\`, `\`)
)

// netrcLogin finds a host's login in the file that git, go and curl also read. It leaves out the file's default
// entry, which would send one password to every host.
func netrcLogin(host string) (user, password string, ok bool) {
	home, _ := os.UserHomeDir()
	data, err := os.ReadFile(cmp.Or(os.Getenv("NETRC"), filepath.Join(home, ".netrc")))
	if err != nil {
		return "", "", false
	}
	var tokens []string
	for _, match := range netrcToken.FindAllStringSubmatch(string(textfile.Decode(data)), -1) {
		if quoted, plain := match[1], match[2]; quoted != "" {
			tokens = append(tokens, netrcEscapes.Replace(quoted[1:len(quoted)-1]))
		} else if plain != "" {
			tokens = append(tokens, plain)
		}
	}
	for pair := range slices.Chunk(tokens, 2) {
		switch key := pair[0]; {
		case len(pair) < 2, key == "default", key == "machine" && ok:
			return user, password, ok
		case key == "machine":
			ok = strings.EqualFold(pair[1], host)
		case key == "login" && ok:
			user = pair[1]
		case key == "password" && ok:
			password = pair[1]
		}
	}
	return user, password, ok
}
