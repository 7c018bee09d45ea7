package openapi

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/crdbind/crdbind/generator/internal/document"
	"github.com/crdbind/crdbind/generator/internal/source"
)

// A fileNode is a value in a file.
type fileNode struct {
	node document.Node
	// scope is the resource that references in the value start from.
	scope *resource
	// steps leads to the value from the root of its file. Only the targets of references have them.
	steps []string
}

// at gives another value of the same resource.
func (p fileNode) at(node document.Node) fileNode { return fileNode{node: node, scope: p.scope} }

// A resource is what a URI without a fragment names: a file, or a schema with an $id.
type resource struct {
	file    *file
	uri     *url.URL
	root    fileNode
	anchors map[string]fileNode
	draft   draft
}

// maxDownloads ends a chain of documents that a server makes up as it goes.
const maxDownloads = 1000

var errRemote = errors.New("URLs are not followed by default; save a copy and refer to that, or pass --allow-remote-refs")

// A resolver finds what the references of one document point to.
type resolver struct {
	ctx         context.Context
	allowRemote bool
	fetch       func(ctx context.Context, url string) ([]byte, error)
	// peers holds the run's JSON Schemas by their $id.
	peers map[string]Input

	main      *file
	files     map[string]*file
	downloads int
	resources map[string]*resource
	scopes    map[document.Node]*resource
	// dynamicAnchors lists the schemas that declare each $dynamicAnchor.
	dynamicAnchors map[string][]fileNode
	indexes        map[document.Node]map[string]document.Node
	resolved       map[reference]fileNode
}

type reference struct {
	scope *resource
	text  string
}

func newResolver(ctx context.Context, in Input, peers map[string]Input, options Options) *resolver {
	r := &resolver{
		ctx: ctx, allowRemote: options.AllowRemoteRefs, fetch: options.Download, peers: peers,
		files: map[string]*file{}, resources: map[string]*resource{}, scopes: map[document.Node]*resource{},
		dynamicAnchors: map[string][]fileNode{}, indexes: map[document.Node]map[string]document.Node{}, resolved: map[reference]fileNode{},
	}
	if r.fetch == nil {
		r.fetch = source.Download
	}
	r.main = r.add(in.File, in.Document.Root)
	return r
}

// add takes in a file. One that does not say what it is has the format of the document that it is part of.
func (r *resolver) add(from source.File, root document.Node) *file {
	f := &file{File: from}
	var declared bool
	f.format, declared = declaredFormat(root)
	if f.draft = defaultDraft(f.format, root); !declared && r.main != nil {
		f.format, f.draft = r.main.format, r.main.draft
	}
	r.files[uriOf(from).String()] = f
	r.index(f, root, declared && !f.format.isJSONSchema())
	return f
}

// open reads a file once.
func (r *resolver) open(from source.File) (*resource, error) {
	key := uriOf(from).String()
	if r.files[key] == nil {
		if root, err := readFirst(from); err != nil {
			r.files[key] = &file{File: from, err: err}
		} else {
			r.add(from, root)
		}
	}
	return r.files[key].root.scope, r.files[key].err
}

func (r *resolver) download(uri *url.URL) (*resource, error) {
	if r.files[uri.String()] == nil {
		if !r.allowRemote {
			return nil, errRemote
		}
		if r.downloads++; r.downloads > maxDownloads {
			return nil, fmt.Errorf("the document refers to more than %d URLs, which is the limit; bundle it first", maxDownloads)
		}
	}
	return r.open(r.remoteFile(uri))
}

// resolve finds the target of a reference that is written in scope.
func (r *resolver) resolve(scope *resource, text string) (fileNode, error) {
	if target, ok := r.resolved[reference{scope, text}]; ok {
		return target, nil
	}
	location, fragment, _ := strings.Cut(text, "#")
	in, err := r.resource(scope, location)
	if err != nil {
		return fileNode{}, err
	}
	target, err := r.find(in, unescape(fragment))
	if err != nil && location == "" && in != in.file.root.scope {
		// Authors who give a schema an $id often go on writing pointers from the root of the file.
		target, err = r.find(in.file.root.scope, unescape(fragment))
	}
	if err == nil {
		r.resolved[reference{scope, text}] = target
	}
	return target, err
}

// resource finds what a reference without a fragment names. An $id says what a schema is called, not where it is
// kept, so a file beside the referring one comes before a download.
func (r *resolver) resource(scope *resource, location string) (*resource, error) {
	if location == "" {
		return scope, nil
	}
	written := parseReference(location)
	uri := scope.uri.ResolveReference(written)
	if known := r.resources[uri.String()]; known != nil {
		return known, nil
	}
	if peer, ok := r.peers[uri.String()]; ok {
		return r.open(peer.File)
	}
	if scope.file.URL == "" && written.Host == "" && (written.Scheme == "" || written.Scheme == "file") {
		neighbor, err := scope.file.neighbor(written.Path)
		if err == nil {
			return r.open(neighbor)
		}
		if !isURL(uri.String()) {
			return nil, err
		}
		if !r.allowRemote {
			return nil, fmt.Errorf("%w; by the $id it is %s, but %w", err, uri, errRemote)
		}
	}
	if !isURL(uri.String()) {
		return nil, fmt.Errorf("no schema has the $id %s; refer to a file by its path", uri)
	}
	return r.download(uri)
}

// parseReference reads a URI reference, or else a file's path that lacks the escapes of one.
func parseReference(text string) *url.URL {
	if parsed, err := url.Parse(text); err == nil {
		return parsed
	}
	return &url.URL{Path: text}
}

func unescape(fragment string) string {
	if plain, err := url.PathUnescape(fragment); err == nil {
		return plain
	}
	return fragment
}

var pointerEscapes = strings.NewReplacer("~1", "/", "~0", "~")

// find follows a JSON pointer, or looks up an anchor.
func (r *resolver) find(in *resource, fragment string) (fileNode, error) {
	if fragment == "" {
		return in.root, nil
	}
	if !strings.HasPrefix(fragment, "/") {
		if target, ok := in.anchors[fragment]; ok {
			return target, nil
		}
		return fileNode{}, fmt.Errorf("%s has no anchor %q; a pointer starts with #/", in.file.Name, fragment)
	}
	target := in.root
	target.steps = slices.Clone(target.steps)
	for step := range strings.SplitSeq(fragment[1:], "/") {
		step = pointerEscapes.Replace(step)
		child := r.child(target.node, step)
		if !child.Exists() {
			return fileNode{}, fmt.Errorf("%s has no %q in #/%s; correct the reference", in.file.Name, step, strings.Join(target.steps, "/"))
		}
		target.node, target.steps = child, append(target.steps, step)
		target = r.enter(target)
	}
	return target, nil
}

// enter moves into the resource that a value starts, if it has an $id.
func (r *resolver) enter(p fileNode) fileNode {
	if scope := r.scopes[p.node]; scope != nil {
		p.scope = scope
	}
	return p
}

// child gives a member or an item, through an index: thousands of references may lead through one mapping.
func (r *resolver) child(parent document.Node, step string) document.Node {
	index, ok := r.indexes[parent]
	if !ok {
		index = make(map[string]document.Node, parent.Len())
		for key, value := range parent.Entries() {
			index[key] = value
		}
		for i, item := range parent.Items() {
			index[strconv.Itoa(i)] = item
		}
		r.indexes[parent] = index
	}
	return index[step]
}

// follow gives the object that a chain of references ends in, or p itself if it is no reference.
func (r *resolver) follow(p fileNode) (fileNode, error) {
	for seen := map[document.Node]bool{}; !seen[p.node]; {
		text, ok := p.node.Get("$ref").Text()
		if !ok {
			return p, nil
		}
		seen[p.node] = true
		var err error
		if p, err = r.resolve(p.scope, text); err != nil {
			return fileNode{}, err
		}
	}
	return fileNode{}, errors.New("the references form a cycle; make one of them an object")
}
