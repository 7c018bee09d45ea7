package document

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

const repeating = `apiVersion: v1
kind: CustomResourceDefinition
schema:
  openAPIV3Schema:
    properties:
      nest:
        properties:
          eggs:
            description: |+
              Laid today.
                Indented.

            enum:
            - on
            - "1"
          hen:
            properties:
              name: {type: string,
                maxLength: 5}
# A comment at the margin.
              n:
                description: "two
                  lines"
        required: [eggs]
      nests:
        items:
          properties:
            eggs:
              description: |+
                Laid today.
                  Indented.

              enum:
              - on
              - "1"
            hen:
              properties:
                name: {type: string,
                  maxLength: 5}
# A comment at the margin.
                n:
                  description: "two
                    lines"
        type: array
    type: object
`

// outline lists every value with its place.
func outline(n Node) string {
	text := fmt.Sprintln(n.Pos(), n.ValuePos(), n.Label(), n.Describe(), n.Value())
	for _, value := range n.Entries() {
		text += value.WrittenKey() + " " + outline(value)
	}
	for _, item := range n.Items() {
		text += outline(item)
	}
	return text
}

// readBothWays reports whether the blocks were used.
func readBothWays(t *testing.T, blocks *Blocks, text string) bool {
	t.Helper()
	part := Part{"in.yaml", []byte(text), 7, new(aliasBudget)}
	var got, want string
	gotErr := blocks.Read(part, func(d Document) { got += fmt.Sprint(outline(d.Root), len(d.Repeats)) })
	wantErr := part.Read(func(d Document) { want += fmt.Sprint(outline(d.Root), len(d.Repeats)) })
	if got != want || fmt.Sprint(gotErr) != fmt.Sprint(wantErr) {
		t.Fatalf("%q\ngot %v\n%s\nwant %v\n%s", text, gotErr, got, wantErr, want)
	}
	return blocks.cut(part.data).tree() != nil
}

func TestARepeatedBlockIsParsedOnce(t *testing.T) {
	for _, text := range []string{repeating, strings.ReplaceAll(repeating, "\n", "\r\n")} {
		var blocks Blocks
		var fields []Node
		for _, file := range []string{"a.yaml", "b.yaml"} {
			err := blocks.Read(Part{file, []byte(text), 0, new(aliasBudget)}, func(d Document) {
				root := d.Root.Get("schema", "openAPIV3Schema", "properties")
				fields = append(fields, root.Get("nest", "properties", "hen", "properties", "name"), root.Get("nests", "items", "properties", "hen", "properties", "name"))
			})
			if err != nil {
				t.Fatal(err)
			}
		}
		for i, want := range []string{"a.yaml:18:15", "a.yaml:38:17", "b.yaml:18:15", "b.yaml:38:17"} {
			if fields[i].node != fields[0].node || fields[i].Pos().String() != want {
				t.Errorf("the field at %s is at %s; shared: %t", want, fields[i].Pos(), fields[i].node == fields[0].node)
			}
		}
	}
}

// Indentation misleads in each of these.
var misleading = []string{
	"a: |\n  properties:\n    b: 1\n",
	"a: one\n  properties:\n    two\n",
	"a: \"one\n  properties:\n    two\"\n",
	"a: {\n  properties:\n    {b: 1},\n    c: 2}\n",
	"a:\n  properties:\n    b: \"one\n  c: two\"\n",
	"a:\n  properties:\n  - b\n",
	"a:\n  properties:\n    b: 1\n  - c\n",
	"a: &x 1\nproperties:\n  b: &x 2\nc: *x\n",
	"a:\n  properties:\n    b: 1\u2028c: 2\n",
	"a:\n  properties:\n    b: 1\r    c: 2\n  d: 3\n",
	"a:\n  properties:\n    b: 1\n  properties:\n    c: .inf\n",
	"properties:\n  b: 1\n...\n--- \nproperties:\n  y: 1\n",
	"? properties\nproperties:\n  b: |\n    c",
}

func TestBlocksChangeNoValuePlaceOrError(t *testing.T) {
	var blocks Blocks
	for _, text := range misleading {
		readBothWays(t, &blocks, repeating+text)
	}
	readBothWays(t, &blocks, strings.TrimPrefix(repeating, "apiVersion: v1\n"))

	readBothWays(t, &blocks, strings.Replace(repeating, "items:\n          properties:", "items:\n            \uFEFFa: 1", 1))

	random, used := rand.New(rand.NewPCG(1, 2)), 0
	additions := strings.Split("properties:~properties:~a: |~a: >2-~a: \"b~c\"~a: [~]~- a~- properties:~# a~~\t~a: 1~<<:~?~b", "~")
	const rounds = 1000
	for range rounds {
		lines := strings.SplitAfter(repeating, "\n")
		for range 1 + random.IntN(2) {
			at := random.IntN(len(lines))
			indent := max(0, indentation([]byte(lines[at]))+2*random.IntN(3)-2)
			added := strings.Repeat(" ", indent) + additions[random.IntN(len(additions))] + "\n"
			lines[at] = added + lines[at][:random.IntN(2)*len(lines[at])]
		}
		if readBothWays(t, &blocks, strings.Join(lines, "")) {
			used++
		}
	}
	if used < rounds/10 {
		t.Errorf("only %d of the documents were read by blocks", used)
	}
}

func FuzzBlocks(f *testing.F) {
	f.Add(repeating)
	for _, text := range misleading {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		readBothWays(t, new(Blocks), "apiVersion: v1\nkind: CustomResourceDefinition\n"+text)
	})
}
