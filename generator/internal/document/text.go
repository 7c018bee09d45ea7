package document

// Text gives the part as it was written, and the number in the file of its first line.
func (p Part) Text() (text []byte, firstLine int) { return p.data, p.linesBefore + 1 }

// WithText gives a part of the same file that has other text, which starts at a line.
func (p Part) WithText(text []byte, firstLine int) Part {
	p.data, p.linesBefore = text, firstLine-1
	return p
}
