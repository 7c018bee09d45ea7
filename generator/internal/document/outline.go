package document

import "bytes"

// Outline gives a CRD without its schemas, at a small part of the cost of reading it. It goes by indentation, so it
// serves only to tell whether the part is worth reading. It gives the zero Node for anything but one CRD in YAML.
func (p Part) Outline() Node {
	if !p.isCRD() {
		return Node{}
	}
	var text []byte
	schemaIndent := -1
	for line := range bytes.Lines(p.data) {
		indent := indentation(line)
		if schemaIndent >= 0 && (indent > schemaIndent || len(bytes.TrimSpace(line[indent:])) == 0 || line[indent] == '#') {
			continue
		}
		if schemaIndent = -1; string(bytes.TrimSpace(line)) == "openAPIV3Schema:" {
			schemaIndent = indent
		}
		text = append(text, line...)
	}
	var all []Document
	err := Part{p.file, text, p.linesBefore, new(aliasBudget)}.Read(func(d Document) { all = append(all, d) })
	if err != nil || len(all) != 1 || all[0].Repeats != nil || all[0].Root.Get("kind").String() != "CustomResourceDefinition" {
		return Node{}
	}
	return all[0].Root
}
