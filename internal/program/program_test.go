package program

import (
	"strings"
	"testing"
	"time"
)

func TestOutput(t *testing.T) {
	for script, want := range map[string]string{
		"cat":      "in",
		"exec yes": "sh printed more than the limit of 1 MiB",
		"echo first >&2; seq 3000 >&2; printf '\\033[2Jlast\\r\\n' >&2; exit 4": "\n  | 3000\n  | \\x1b[2Jlast",
	} {
		out, err := Command{Name: "sh", Args: []string{"-c", script}, Stdin: []byte("in"), Timeout: Timeout{Duration: time.Minute}, MaxOutput: 1 << 20}.Output(t.Context())
		got := string(out)
		if err != nil {
			got = err.Error()
		}
		if !strings.HasSuffix(got, want) || strings.Contains(got, "first") {
			t.Errorf("%s gives %q, want it to end in %q", script, got, want)
		}
	}
}

func TestTimeoutFromRefusesANumberWithoutAUnit(t *testing.T) {
	t.Setenv("LIMIT", "30")
	if _, err := TimeoutFrom("LIMIT", time.Second); err == nil || !strings.Contains(err.Error(), "such as 90s") {
		t.Error(err)
	}
}
