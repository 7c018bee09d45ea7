// Package words turns the names in a schema into identifiers, and text from an input into text that is safe to show.
package words

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const firstInitialisms = `ACL ACME AMI API ARN ASCII AWS CA CEL CIDR CORS CPU CRD CSI CSR CSS CSV DAG DB DNS EBS EOF FQDN GCE GCP GCS
	GID GPU GRPC GUID HDFS HPA HTML HTTP HTTPS IAM ID IO IP IPC IPv4 IPv6 ISCSI JSON JVM JWKS JWT KMS LDAP NFS OAuth OCI OIDC OS OTLP PID PKCS PKI PVC
	QPS RAM RBAC RBD RPC SASL SDK SHA SLA SMTP SNI SNS SQL SQS SSH SSL TCP TLS TSDB TTL UDP UI UID URI URL UTF UUID VM VPC XML XSS YAML`

var initialisms = spellings(firstInitialisms)

// spellings maps each word of a list, in lower case, to its spelling in an identifier.
func spellings(list string) map[string]string {
	all := map[string]string{}
	for word := range strings.FieldsSeq(list) {
		all[strings.ToLower(word)] = word
	}
	return all
}

// Split cuts a name into its words: at punctuation, and where camel case starts a new one. Accents are dropped,
// and so is whatever else is not an ASCII letter or digit. Digits stay with the word before them.
func Split(name string) []string {
	name = unaccented(name)
	var all []string
	start := 0
	for i := 0; i <= len(name); i++ {
		separator := i == len(name) || !isAlphanumeric(name[i])
		if i > start && (separator || startsWord(name, i)) {
			all = append(all, name[start:i])
			start = i
		}
		if separator {
			start = i + 1
		}
	}
	return all
}

func startsWord(name string, i int) bool {
	if !isUpper(name[i]) {
		return false
	}
	if !isUpper(name[i-1]) {
		return true
	}
	// In a run of capitals the last one starts a word (HTTPRoute), unless a plural or a version follows (URLs, IPv4).
	rest := name[i+1:]
	if rest == "" || !isLower(rest[0]) {
		return false
	}
	suffixEnds := len(rest) == 1 || !isLower(rest[1])
	return !suffixEnds || rest[0] != 's' && rest[0] != 'v'
}

// Pascal joins the words of a name with capitals and Go's initialisms: "tls_config" gives "TLSConfig".
// The result may be empty or start with a digit.
func Pascal(name string) string {
	var b strings.Builder
	for _, word := range Split(name) {
		b.WriteString(capitalised(word, initialisms))
	}
	return b.String()
}

func capitalised(word string, initialisms map[string]string) string {
	lower := strings.ToLower(word)
	for _, stem := range []string{lower, strings.TrimRight(lower, "0123456789")} {
		if spelling, ok := initialisms[stem]; ok {
			return spelling + lower[len(stem):]
		}
	}
	// Most two-letter initialisms with an s are other words: ios, cas.
	if stem := strings.TrimSuffix(lower, "s"); initialisms[stem] != "" && (len(stem) > 2 || stem == "id" || stem == "ip") {
		return initialisms[stem] + "s"
	}
	first, size := utf8.DecodeRuneInString(word)
	if unicode.IsUpper(first) {
		return word
	}
	return string(unicode.ToUpper(first)) + word[size:]
}

// Kebab joins the words of a name in lower case with hyphens: "HTTPRoute" gives "http-route".
func Kebab(name string) string {
	return strings.ToLower(strings.Join(Split(name), "-"))
}

// Singular gives the name of one item of a list with the given English name.
func Singular(name string) string {
	lower := strings.ToLower(name)
	ends := func(suffixes ...string) bool {
		return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(lower, suffix) })
	}
	switch {
	case len(name) < 3, ends("ss", "status", "alias", "sis", "series", "tls", "dns", "aws", "cors", "https", "kubernetes", "ous", "bus", "eus", "redis"):
		return name
	case ends("cookies", "caches", "movies"):
		return name[:len(name)-1]
	case strings.HasSuffix(name, "ies"):
		return name[:len(name)-3] + "y"
	case ends("sses", "statuses", "aliases", "ches", "shes", "xes"):
		return name[:len(name)-2]
	}
	return strings.TrimSuffix(name, "s")
}

func unaccented(name string) string {
	if isASCII(name) {
		return name
	}
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(name))
}

func isUpper(c byte) bool        { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool        { return 'a' <= c && c <= 'z' }
func isAlphanumeric(c byte) bool { return isUpper(c) || isLower(c) || '0' <= c && c <= '9' }
