package definition

import (
	"net/url"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/field"
	"github.com/crdbind/crdbind/internal/kube/formats"
	"github.com/crdbind/crdbind/internal/words"
)

var namesPath = specPath.Child("names")

func (c *checker) names() {
	k := &c.shared
	if at := specPath.Child("group"); c.required(at, k.Group) && c.name(at, k.Group, formats.Subdomain) && !strings.Contains(k.Group, ".") {
		c.Addf(at, field.Invalid, "must be a domain with a dot, such as example.com")
	}
	if at := specPath.Child("scope"); c.required(at, string(k.Scope)) {
		c.choice(at, field.NotSupported, string(k.Scope), string(model.Cluster), string(model.Namespaced))
	}
	for key, name := range map[string]string{"plural": k.Plural, "singular": k.Singular} {
		if at := namesPath.Child(key); c.required(at, name) {
			c.name(at, name, formats.Label1035)
		}
	}
	for key, name := range map[string]string{"kind": k.Name, "listKind": k.ListName} {
		if at := namesPath.Child(key); c.required(at, name) && !formats.Label1035.Takes(strings.ToLower(name)) {
			c.Addf(at, field.Invalid, "must be up to 63 letters, digits and '-', starting with a letter and ending with a letter or digit")
		}
	}
	if k.Name != "" && k.Name == k.ListName {
		c.Addf(namesPath.Child("listKind"), field.Invalid, "must differ from the kind")
	}
	for key, names := range map[string][]string{"shortNames": k.ShortNames, "categories": k.Categories} {
		for i, name := range names {
			c.name(namesPath.Child(key).Index(i), name, formats.Label1035)
		}
	}
}

// required reports whether there is a text, and refuses the lack of one.
func (c *checker) required(at *field.Path, text string) bool {
	if text == "" {
		c.Addf(at, field.Required, "is required")
	}
	return text != ""
}

// name reports whether a text follows a rule, and refuses it if not.
func (c *checker) name(at *field.Path, text string, rule *formats.Name) bool {
	problems := rule.Problems(text)
	if problems != nil {
		c.Addf(at, field.Invalid, "%s", strings.Join(problems, ", and "))
	}
	return problems == nil
}

// choice refuses a text that is stated and is none of the choices.
func (c *checker) choice(at *field.Path, cause field.Type, text string, choices ...string) {
	if text == "" || slices.Contains(choices, text) {
		return
	}
	if text == emptyText {
		text = ""
	}
	c.Addf(at, cause, "cannot be %s; %s", field.Describe(text), words.Suggest(text, choices))
}

const approvalKey = "api-approved.kubernetes.io"

// approval checks the annotation that a CRD needs in a group that belongs to the Kubernetes project.
func (c *checker) approval() {
	if group := "." + c.shared.Group; !strings.HasSuffix(group, ".k8s.io") && !strings.HasSuffix(group, ".kubernetes.io") {
		return
	}
	cause := c.approvalFault()
	if cause != "" && (c.old == nil || c.old.approvalFault() != cause) {
		c.Addf(field.NewPath("metadata", "annotations").Key(approvalKey), cause,
			`the group belongs to Kubernetes, so this annotation must hold the URL of the API's approval, or a text that starts with "unapproved"`)
	}
}

func (d *definition) approvalFault() field.Type {
	text := d.shared.Annotations[approvalKey]
	switch link, err := url.ParseRequestURI(text); {
	case text == "":
		return field.Required
	case strings.HasPrefix(text, "unapproved"), err == nil && link.Scheme != "" && link.Host != "":
		return ""
	}
	return field.Invalid
}

// changedNames refuses a change to what says where objects are stored.
func changedNames(old, d *definition) field.Errors {
	var errs field.Errors
	fixed := func(at *field.Path, was, is string) {
		if was != is {
			errs.Addf(at, field.Invalid, "cannot change from %q to %q once the CRD is installed", was, is)
		}
	}
	fixed(specPath.Child("group"), old.shared.Group, d.shared.Group)
	fixed(specPath.Child("scope"), string(old.shared.Scope), string(d.shared.Scope))
	fixed(namesPath.Child("kind"), old.shared.Name, d.shared.Name)
	fixed(namesPath.Child("plural"), old.shared.Plural, d.shared.Plural)
	return errs
}
