package project

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v3"

	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/internal/output"
	"github.com/crdbind/crdbind/generator/internal/source"
	"github.com/crdbind/crdbind/internal/words"
)

// lockVersion is the version of the lock's format. Every later crdbind reads it.
const lockVersion = 1

const lockHeading = output.LockHeading + " It pins the remote sources, and ties each type's name to where it is used.\n"

var digestForm = regexp.MustCompile(`^(?:sha256:[0-9a-f]{64}|git:[0-9a-f]{40}|git:[0-9a-f]{64}|h1:[A-Za-z0-9+/]{43}=)$`)

type lock struct {
	// pins is keyed by the source's String, so a source that is edited in the config has no pin.
	pins map[string]source.Pin
	// references maps each URL that a $ref leads to, without credentials, to its digest.
	references map[string]string
	names      generator.Names
	// text is the file as it was read, or nil if there is none.
	text []byte
}

func newLock() lock {
	return lock{pins: map[string]source.Pin{}, references: map[string]string{}, names: generator.Names{}}
}

// readLock gives an empty lock where there is no file.
func readLock(path string) (lock, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return newLock(), nil
	}
	if err != nil {
		return lock{}, err
	}
	return parseLock(path, text)
}

func parseLock(path string, text []byte) (lock, error) {
	l := newLock()
	l.text = text
	r := reader{file: path, id: "lock", remedy: "restore the lock from version control or, after a merge, take either side's and run `crdbind generate`"}
	digest := func(to *string) field {
		return func(n *yaml.Node) {
			if r.text(to)(n); !digestForm.MatchString(*to) {
				r.errorf(n, "%q is not a digest; %s", *to, r.remedy)
			}
		}
	}
	readPin := func(n *yaml.Node) {
		var name string
		var pin source.Pin
		r.object(n, map[string]field{"source": r.text(&name), "version": r.text(&pin.Version), "digest": digest(&pin.Digest)}, "source", "digest")
		l.pins[name] = pin
	}
	readReference := func(url, n *yaml.Node) {
		var pinned string
		digest(&pinned)(n)
		l.references[url.Value] = pinned
	}
	readPackage := func(path, n *yaml.Node) {
		names := map[string][]string{}
		r.entries(n, func(name, n *yaml.Node) {
			var sites []string
			r.texts(&sites)(n)
			names[name.Value] = sites
		})
		l.names[path.Value] = names
	}
	r.document(text, lockVersion, map[string]field{
		"sources":    r.list(readPin),
		"references": func(n *yaml.Node) { r.entries(n, readReference) },
		"names":      func(n *yaml.Node) { r.entries(n, readPackage) },
	})
	return l, r.err()
}

// encode sorts everything, and gives each name one line.
func (l lock) encode() ([]byte, error) {
	root := mapping(scalar("version"), &yaml.Node{Kind: yaml.ScalarNode, Value: strconv.Itoa(lockVersion)})
	if len(l.pins) > 0 {
		root.Content = append(root.Content, scalar("sources"), pinsNode(l.pins))
	}
	if len(l.references) > 0 {
		root.Content = append(root.Content, scalar("references"), sortedMapping(l.references, scalar))
	}
	root.Content = append(root.Content, scalar("names"), sortedMapping(l.names, func(names map[string][]string) *yaml.Node {
		return sortedMapping(names, sitesNode)
	}))
	text := bytes.NewBufferString(lockHeading)
	encoder := yaml.NewEncoder(text)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(root), encoder.Close())
	return text.Bytes(), err
}

func pinsNode(pins map[string]source.Pin) *yaml.Node {
	list := &yaml.Node{Kind: yaml.SequenceNode}
	for _, name := range slices.Sorted(maps.Keys(pins)) {
		entry := mapping(scalar("source"), scalar(name))
		if version := pins[name].Version; version != "" {
			entry.Content = append(entry.Content, scalar("version"), scalar(version))
		}
		entry.Content = append(entry.Content, scalar("digest"), scalar(pins[name].Digest))
		list.Content = append(list.Content, entry)
	}
	return list
}

func sitesNode(sites []string) *yaml.Node {
	if len(sites) == 1 {
		return scalar(sites[0])
	}
	list := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
	for _, site := range slices.Sorted(slices.Values(sites)) {
		list.Content = append(list.Content, scalar(site))
	}
	return list
}

func scalar(text string) *yaml.Node {
	n := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
	if words.Printable(text) != text {
		n.Style = yaml.DoubleQuotedStyle
	}
	return n
}

func mapping(content ...*yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.MappingNode, Content: content}
}

func sortedMapping[V any](values map[string]V, node func(V) *yaml.Node) *yaml.Node {
	m := mapping()
	for _, key := range slices.Sorted(maps.Keys(values)) {
		m.Content = append(m.Content, scalar(key), node(values[key]))
	}
	return m
}
