package definition

import (
	"crypto/x509"
	"net/url"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/internal/kube/field"
	"github.com/crdbind/crdbind/internal/kube/formats"
)

// A conversion is spec.conversion.
type conversion struct {
	strategy       string
	reviewVersions []string
	hasClient      bool
	url            *string
	service        *service
	caBundle       []byte
}

type service struct {
	name, namespace, path string
	port                  int64
}

func readConversion(n node) *conversion {
	if !n.object("strategy", "webhook").exists() {
		return nil
	}
	webhook := n.get("webhook").object("clientConfig", "conversionReviewVersions")
	client := webhook.get("clientConfig").object("url", "service", "caBundle")
	c := &conversion{
		strategy: n.get("strategy").text(), reviewVersions: webhook.get("conversionReviewVersions").texts(),
		hasClient: client.exists(), caBundle: client.get("caBundle").bytes(),
	}
	if address := client.get("url"); address.exists() {
		c.url = new(address.text())
	}
	if s := client.get("service").object("name", "namespace", "path", "port"); s.exists() {
		c.service = &service{s.get("name").text(), s.get("namespace").text(), s.get("path").text(), 443}
		if port := s.get("port"); port.exists() {
			c.service.port = port.whole32()
		}
	}
	return c
}

func (c *checker) checkConversion() {
	if c.conversion == nil {
		return
	}
	at := specPath.Child("conversion")
	strategy := c.conversion.strategy
	c.required(at.Child("strategy"), strategy)
	c.choice(at.Child("strategy"), field.NotSupported, strategy, "None", "Webhook")
	if c.preservesUnknown && strategy != "None" {
		c.Addf(at.Child("strategy"), field.Invalid, "must be None when preserveUnknownFields is true")
	}
	part := func(key, serverKey string, stated bool, check func(*field.Path)) {
		path := at.Child("webhook", key)
		c.respell(path, at.Child(serverKey).String(), func() {
			switch {
			case strategy == "Webhook" && stated:
				check(path)
			case strategy == "Webhook":
				c.Addf(path, field.Required, "is required when the strategy is Webhook")
			case stated:
				c.Addf(path, field.Forbidden, "needs the strategy Webhook")
			}
		})
	}
	part("clientConfig", "webhookClientConfig", c.conversion.hasClient, c.client)
	part("conversionReviewVersions", "conversionReviewVersions", len(c.conversion.reviewVersions) > 0, c.reviewVersions)
}

func (c *checker) client(at *field.Path) {
	switch client := c.conversion; {
	case (client.url == nil) == (client.service == nil):
		c.Addf(at, field.Required, "must have a url or a service, and not both")
	case client.url != nil:
		c.webhookURL(*client.url, at.Child("url"))
	default:
		c.webhookService(client.service, at.Child("service"))
	}
	// A new CRD may have a placeholder for a controller to replace, but an update may not bring one in.
	if c.old != nil && c.conversion.hasBadBundle() && !c.old.conversion.hasBadBundle() {
		c.Addf(at.Child("caBundle"), field.Invalid, "must hold a PEM certificate once the CRD is installed; leave it out if a controller fills it in")
	}
}

func (c *conversion) hasBadBundle() bool {
	return c != nil && len(c.caBundle) > 0 && !x509.NewCertPool().AppendCertsFromPEM(c.caBundle)
}

func (c *checker) webhookURL(text string, at *field.Path) {
	const form = "must have the form https://HOST/PATH"
	switch address, err := url.Parse(text); {
	case err != nil:
		c.Addf(at, field.Required, form)
	case address.Scheme != "https" || address.Host == "":
		c.Addf(at, field.Invalid, form)
	case address.User != nil || address.RawQuery != "" || address.Fragment != "":
		c.Addf(at, field.Invalid, form+", with no user, query or fragment")
	}
}

func (c *checker) webhookService(s *service, at *field.Path) {
	// The server reports each of these two under the other's name.
	c.respell(at.Child("name"), at.Child("namespace").String(), func() { c.required(at.Child("name"), s.name) })
	c.respell(at.Child("namespace"), at.Child("name").String(), func() { c.required(at.Child("namespace"), s.namespace) })
	if s.port < 1 || s.port > 65535 {
		c.Addf(at.Child("port"), field.Invalid, "must be from 1 to 65535")
	}
	if s.path == "" || s.path == "/" {
		return
	}
	segments := strings.Split(strings.TrimSuffix(s.path[1:], "/"), "/")
	if s.path[0] != '/' || slices.ContainsFunc(segments, func(segment string) bool { return !formats.Subdomain.Takes(segment) }) {
		c.Addf(at.Child("path"), field.Invalid, "must start with '/', and each part must be %s", formats.Subdomain.Words)
	}
}

func (c *checker) reviewVersions(at *field.Path) {
	versions := c.conversion.reviewVersions
	for i, version := range versions {
		if slices.Contains(versions[:i], version) {
			c.Addf(at.Index(i), field.Invalid, "%s is listed twice", field.Describe(version))
		} else {
			c.name(at.Index(i), version, formats.Label1035)
		}
	}
	if c.conversion.lacksKnownReview() && (c.old == nil || !c.old.conversion.lacksKnownReview()) {
		c.Addf(at, field.Invalid, "must have v1 or v1beta1")
	}
}

func (c *conversion) lacksKnownReview() bool {
	return c != nil && len(c.reviewVersions) > 0 && !slices.Contains(c.reviewVersions, "v1") && !slices.Contains(c.reviewVersions, "v1beta1")
}
