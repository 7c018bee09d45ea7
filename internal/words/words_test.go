package words

import "testing"

func TestNames(t *testing.T) {
	for name, test := range map[string]struct {
		convert func(string) string
		want    map[string]string
	}{
		"Pascal": {Pascal, map[string]string{
			"tls_config": "TLSConfig", "podIPs": "PodIPs", "urls": "URLs", "dns01": "DNS01", "ipv4Address": "IPv4Address", "HTTPRoute": "HTTPRoute",
			"a.b/c-d": "ABCD", "größe": "GroE", "café": "Cafe", "3d": "3d", "": "", "ios": "Ios", "oauth2": "OAuth2",
		}},
		"Kebab":    {Kebab, map[string]string{"HTTPRoute": "http-route", "AutoscalingRunnerSet": "autoscaling-runner-set", "EC2NodeClass": "ec2-node-class"}},
		"Singular": {Singular, map[string]string{"Policies": "Policy", "Addresses": "Address", "Status": "Status", "Matches": "Match", "IPs": "IP", "Egress": "Egress", "Caches": "Cache"}},
		"Spell":    {Spell, map[string]string{"drop_off": "DropUnderscoreOff", "!=": "NotEqual", "": "Empty", "名": "U540D"}},
		"Pascal 2": {Edition(2).Pascal, map[string]string{
			"rsaKey": "RSAKey", "ECDSA": "ECDSA", "DER": "DER", "PBKDF": "PBKDF", "ROUND_ROBIN": "RoundRobin", "GET": "Get", "SHA256": "SHA256",
			"søknad": "Søknad", "e\u0301tat_civil": "ÉtatCivil", "Reply«List«用户»»": "ReplyList用户", "größeÄndern": "GrößeÄndern", "XSRF_TOKEN": "XSRFToken",
		}},
		"Singular 2": {Edition(2).Singular, map[string]string{"NodeChildren": "NodeChild", "Thanos": "Thanos", "Policies": "Policy", "CPUs": "CPU"}},
		"Spell 2":    {Edition(2).Spell, map[string]string{"år_1": "ÅrUnderscore1", "名": "名"}},
		"Printable": {Printable, map[string]string{
			"plain é": "plain é", "a\nb\x1b[0m": `a\nb\x1b[0m`, "\u2028\u202e\ufeff": `\u2028\u202e\ufeff`,
		}},
	} {
		for in, want := range test.want {
			if got := test.convert(in); got != want {
				t.Errorf("%s(%q) = %q, want %q", name, in, got, want)
			}
		}
	}
}

func TestSuggest(t *testing.T) {
	for typed, want := range map[string]string{
		"zdo": `did you mean "zod"?`, "golang": `did you mean "go"?`, "CUE": `did you mean "cue"?`, "python": "the choices are go, zod, cue",
	} {
		if got := Suggest(typed, []string{"go", "zod", "cue"}); got != want {
			t.Errorf("Suggest(%q) = %s, want %s", typed, got, want)
		}
	}
}
