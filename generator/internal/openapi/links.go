package openapi

import (
	"errors"
	"path"
	"strings"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/internal/document"
)

// checkReferences warns of the broken references that no schema needs: those of responses, parameters, code samples
// and the like. It runs once the schemas are read, and downloads nothing for the purpose.
func (r *reader) checkReferences() {
	c := linkChecker{reader: r, followed: map[document.Node]bool{r.main.root.node: true}, trustsURLs: r.allowRemote}
	r.allowRemote = false
	c.check(r.main.root)
}

type linkChecker struct {
	*reader
	followed   map[document.Node]bool
	trustsURLs bool
}

func (c *linkChecker) check(p fileNode) {
	if !p.node.IsObject() && !p.node.IsList() {
		return
	}
	if _, isRead := c.inline[p.node]; isRead || c.defined[p.node] != nil {
		return
	}
	for _, item := range p.node.Items() {
		c.check(p.at(item))
	}
	for key, value := range p.node.Entries() {
		if text, isText := value.Text(); isText && key == "$ref" {
			c.checkLink(p, value, text)
		} else if key != "example" && key != "value" && key != "enum" { // these hold data
			c.check(p.at(value))
		}
	}
}

func (c *linkChecker) checkLink(holder fileNode, ref document.Node, text string) {
	if f := holder.scope.file; f.URL == "" && !isURL(text) && !strings.Contains(text, "#") && !isDataExtension(path.Ext(text)) {
		// A code sample or a page of prose only has to be there.
		if _, err := f.neighbor(parseReference(text).Path); err != nil {
			c.unneededReference(ref, err)
		}
		return
	}
	if _, err := c.follow(holder); err != nil {
		if !errors.Is(err, errRemote) || !c.trustsURLs {
			c.unneededReference(ref, err)
		}
		return
	}
	if target, _ := c.resolve(holder.scope, text); !c.followed[target.node] {
		c.followed[target.node] = true
		c.check(target)
	}
}

func (r *reader) unneededReference(ref document.Node, err error) {
	if inFile := (diag.Errors{}); errors.As(err, &inFile) {
		err = errors.New(inFile[0].Pos.String() + ": " + inFile[0].Message)
	}
	r.warnf(ref.Pos(), "ref-broken", "", "skipped the reference %q: %v", ref.String(), err)
}
