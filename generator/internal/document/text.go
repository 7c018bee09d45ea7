package document

// Text gives the part as it was written, and the number in the file of its first line.
func (p Part) Text() (text []byte, firstLine int) { return p.data, p.linesBefore + 1 }
