package words

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// An Edition gives the spelling rules of one edition of names. Below 2 its methods are the functions of this package.
// From 2 on they know more initialisms, and keep the letters of every script.
type Edition int

var laterInitialisms = spellings(firstInitialisms + ` ADFS AES AKS ALB ALPN AMQP ANSI ASN BGP BIOS CBC CDN CIFS CLI CNAME CNI CRI CRL CSP CSRF DDL DER DHCP
	DKIM DLQ DN DSA DSN DTLS EAB EC2 ECDH ECDHE ECDSA ECR ECS EFS EKS ELB ETL FIPS FS FTP GCM GIF GKE GPG GSSAPI HCL HDD HMAC HSM HSTS IANA IBAN ICMP IMAP
	IMDS IOPS IPAM IRSA ISBN ISO JDBC JKS JMX JPEG JSONL JWE JWK JWS KDC KV LB LLM LRU LVM MCP MD5 MFA MIME MQTT MTLS MTU NAT NATS NLB NTLM NTP NUMA OCSP
	ODBC OOM OPA OSPF OSS OTP P12 PDB PDF PEM PGP PKCE PNG PSK RDS REST RFC RSA RTP RTSP SAML SAN SAS SCIM SCM SCTP SD SFTP SKU SLO SMB SMS SNMP SPIFFE
	SRV SSD SSE SSO STS SVG TOML TOTP TPM TSIG TTS TTY UDF UEFI USB UTC VCS VIP VLAN VNC VPA VPN VRF VXLAN WAF WAL WASM WSS XDS ZFS`)

// Split cuts a name into its words: at punctuation, and where camel case starts a new one.
func (e Edition) Split(name string) []string {
	if e < 2 || isASCII(name) {
		return Split(name)
	}
	// Go allows no combining mark in an identifier.
	letters := slices.DeleteFunc([]rune(norm.NFC.String(name)), unicode.IsMark)
	// Split finds the words in an ASCII outline of the name, which has a byte for each letter.
	outline := make([]byte, len(letters))
	for i, r := range letters {
		switch {
		case r < utf8.RuneSelf:
			outline[i] = byte(r)
		case unicode.IsUpper(r):
			outline[i] = 'X'
		case unicode.IsLetter(r) && !unicode.Is(unicode.Pattern_Syntax, r), unicode.IsDigit(r):
			outline[i] = 'x'
		default:
			outline[i] = ' '
		}
	}
	all, at := Split(string(outline)), 0
	for i, word := range all {
		at += strings.Index(string(outline[at:]), word)
		all[i] = string(letters[at : at+len(word)])
		at += len(word)
	}
	return all
}

// Pascal joins the words of a name with capitals and initialisms. In edition 2, a name that is all in capitals keeps
// them only for its initialisms: "RSA_PRIVATE_KEY" gives "RSAPrivateKey". The result may be empty, or start with a
// digit or a letter that has no capital.
func (e Edition) Pascal(name string) string {
	if e < 2 {
		return Pascal(name)
	}
	allCapitals := !strings.ContainsFunc(name, unicode.IsLower)
	var b strings.Builder
	for _, word := range e.Split(name) {
		if allCapitals && isPronounceable(word) {
			word = strings.ToLower(word)
		}
		b.WriteString(capitalised(word, laterInitialisms))
	}
	return b.String()
}

// Spell is Pascal for names that it would leave empty or alike: it writes out the punctuation that Pascal drops.
func (e Edition) Spell(name string) string {
	if e < 2 {
		return Spell(name)
	}
	return spell(name, e.Pascal, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) })
}

// Singular gives the name of one item of a list with the given English name.
func (e Edition) Singular(name string) string {
	if e < 2 {
		return Singular(name)
	}
	all := e.Split(name)
	if len(all) == 0 {
		return name
	}
	last := all[len(all)-1]
	if singular, ok := irregularPlurals[last]; ok {
		return strings.TrimSuffix(name, last) + singular
	}
	if slices.Contains(uncountable, last) || strings.HasSuffix(last, "us") {
		return name
	}
	return Singular(name)
}

var (
	irregularPlurals = map[string]string{
		"Analyses": "Analysis", "Buses": "Bus", "Children": "Child", "Indices": "Index", "Leaves": "Leaf", "Matrices": "Matrix",
		"Menus": "Menu", "People": "Person", "Shelves": "Shelf", "Vertices": "Vertex",
	}
	uncountable = strings.Fields("Analytics As Axis Canvas Chaos Is Jenkins Kerberos News Postgres Species Thanos")
	// openings are the runs of consonants with which an English word can start.
	openings = strings.Fields("BL BR CH CHR CL CR DR DW FL FR GH GL GN GR KN PH PHR PL PR PS RH SC SCH SCR SH SHR SK SL SM SN SP SPH SPL SPR SQ ST STR SW TH THR TR TW WH WR")
)

// isPronounceable tells a word in capitals from an initialism that no table has, such as PBKDF or XSRF.
func isPronounceable(word string) bool {
	if !isASCII(word) {
		return true
	}
	vowel := strings.IndexAny(word, "AEIOUY")
	return vowel >= 0 && !strings.ContainsAny(word, "0123456789") && (vowel < 2 || slices.Contains(openings, word[:vowel]))
}

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

var latinLetters = strings.NewReplacer("ß", "ss", "æ", "ae", "œ", "oe", "ø", "o", "ł", "l", "đ", "d", "ð", "d", "þ", "th", "ı", "i")

// LowerASCII gives a name in lower case, with Latin letters as the nearest in ASCII. Other scripts stay as they are.
func LowerASCII(name string) string { return latinLetters.Replace(unaccented(strings.ToLower(name))) }
