package golang

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/jsonvalue"
	"github.com/crdbind/crdbind/internal/kube/kubetypes"
	"github.com/crdbind/crdbind/internal/words"
)

const validation = "+kubebuilder:validation:"

// A marking turns a schema's keywords into controller-gen's markers.
type marking struct {
	lines []string
	// unstated holds the keywords that no marker states yet, which are left to prose.
	unstated model.Schema
}

// writesMarkers is false in edition 1, where markers would change the CRDs of those who embed the types.
func (p *plan) writesMarkers(s *model.Schema) bool {
	return p.edition >= 2 && p.pkg.Document == nil && s.Dialect == model.Kubernetes
}

// typeMarkers gives a declaration's markers, and the keywords that they leave out.
func (p *plan) typeMarkers(d *declaration) ([]string, *model.Schema) {
	// A kind's rules read its metadata, which only the root of a CRD has.
	if !p.writesMarkers(d.Schema) || d.Kind != nil || !d.carriesMarkers() {
		return nil, d.Schema
	}
	m := marking{unstated: *d.Schema}
	switch {
	case d.form == structForm:
		// A key that no tag can spell has no property in the CRD, which would prune it.
		m.unstated.PreserveUnknownFields = d.has(func(f *field) bool { return f.role == restRole || f.role == declaredRole && !fitsTag(f.key) })
		// controller-gen tries the markers of a type with MarshalJSON on a schema that has no type yet.
		if !p.hasMarshalJSON(d) {
			m.sizes()
		}
		m.object("+structType=")
		for _, rule := range d.presenceRules {
			m.rule(rule.Rule)
		}
		m.rules()
	case p.isDescribedByMarkers(d):
		m.schemaless(d.underlying)
	case d.underlying != nil && !p.isOpaque(d.underlying):
		p.markValue(&m, d.underlying)
	}
	return m.lines, &m.unstated
}

// carriesMarkers reports whether controller-gen reads the markers on the declaration. Of an alias it reads them only
// if that is of a predeclared type.
func (d *declaration) carriesMarkers() bool {
	return d.form != aliasForm || d.underlying.decl == nil && predeclaredScalar.MatchString(d.underlying.name)
}

// fieldMarkers gives a field's markers, and the keywords that neither they nor the comment of its type state.
func (p *plan) fieldMarkers(d *declaration, f *field) ([]string, *model.Schema) {
	s, typ := f.schema, f.typ.pointee()
	if typ.shape == nullableShape {
		typ = typ.element
	}
	m := marking{unstated: *ownKeywords(s, typ, p.writesMarkers(s))}
	m.unstated.Default = s.Default
	if !p.writesMarkers(s) || !fitsTag(f.key) {
		return nil, &m.unstated
	}
	if d.Schema.Requires(f.key) {
		m.add("+required")
	}
	if s.Nullable {
		m.add("+nullable")
	}
	m.defaultValue()
	if p.isOpaque(typ) {
		m.add(validation + "Schemaless")
		m.schemaless(typ)
	} else {
		p.markValue(&m, typ)
	}
	return m.lines, &m.unstated
}

// ownKeywords gives the keywords that are to be stated where s is used, as its type does not state them.
func ownKeywords(s *model.Schema, typ *goType, inMarkers bool) *model.Schema {
	switch {
	case typ.decl != nil && (!inMarkers || typ.decl.carriesMarkers()):
		return &model.Schema{}
	case typ.importPath == kubetypes.ImportPath(kubetypes.Quantity):
		// A quantity's pattern goes without saying.
		return &model.Schema{IntOrString: true, Rules: s.Resolved().Rules, MaxLength: s.Resolved().MaxLength}
	}
	return s.Resolved()
}

// markValue states the keywords of a value whose Go type controller-gen can read.
func (p *plan) markValue(m *marking, typ *goType) {
	s, before := &m.unstated, len(m.lines)
	if typ = typ.resolved(); typ.shape == boundShape {
		return
	}
	if typ.importPath != "" && typ.name != "RawExtension" || typ.shape == bytesShape {
		s.Format = "" // that of a time or of bytes
	}
	if typ.name == "RawExtension" {
		s.PreserveUnknownFields = false
	}
	m.scalar()
	m.sizes()
	// controller-gen checks most markers against the type, which it has not looked up yet for a struct.
	if len(m.lines) > before && s.IntOrString {
		m.lines = slices.Insert(m.lines, before, validation+"XIntOrString")
	} else if len(m.lines) > before && typ.shape == structShape {
		m.lines = slices.Insert(m.lines, before, validation+"Type="+string(s.Type))
	}
	switch typ.shape {
	case sliceShape:
		m.list()
		p.markItems(m, typ.element.pointee())
	case mapShape:
		m.object("+mapType=")
		if s.AdditionalProperties != nil {
			s.AdditionalProperties = ownKeywords(s.AdditionalProperties, typ.element.pointee(), true)
		}
	case structShape:
		m.object("+structType=")
	}
	m.rules()
}

// markItems states the keywords of a list's items that have a marker for items.
func (p *plan) markItems(m *marking, typ *goType) {
	if m.unstated.Items == nil {
		return
	}
	items := marking{unstated: *ownKeywords(m.unstated.Items, typ, true)}
	p.markValue(&items, typ)
	for _, line := range items.lines {
		if marker, ok := strings.CutPrefix(line, validation); ok {
			m.add(validation + "items:" + marker)
		}
	}
	m.unstated.Items = &items.unstated
}

// schemaless states the whole schema of a value whose Go type controller-gen must not read.
func (m *marking) schemaless(typ *goType) {
	s := &m.unstated
	if typ = typ.underlying(); typ.shape == sliceShape || typ.shape == structShape || typ.holdsAnyJSON() {
		m.add("+kubebuilder:pruning:PreserveUnknownFields")
		return
	}
	jsonType := map[shape]model.JSONType{plainShape: model.Number, bytesShape: model.String, mapShape: model.Object}[typ.shape]
	m.add(validation + "Type=" + string(jsonType))
	s.Type, s.PreserveUnknownFields = jsonType, jsonType == model.Object
	m.scalar()
	m.sizes()
	m.object("+mapType=")
	// A rule cannot read the values of a map that the CRD does not describe.
	if s.AdditionalProperties == nil {
		m.rules()
	}
}

func (m *marking) add(line string) { m.lines = append(m.lines, line) }

func (m *marking) scalar() {
	s := &m.unstated
	if isScalarEnum(s) {
		members := make([]string, len(s.Enum))
		for i, member := range s.Enum {
			members[i] = markerValue(member)
		}
		m.add(validation + "Enum=" + strings.Join(members, ";"))
		s.Enum = nil
	}
	if s.Type == model.Integer || s.Type == model.Number {
		m.bound("Minimum", &s.Minimum, s.ExclusiveMinimum)
		m.bound("Maximum", &s.Maximum, s.ExclusiveMaximum)
		m.bound("MultipleOf", &s.MultipleOf, false)
	}
	if s.Type == model.String || s.IntOrString {
		m.count("MinLength", &s.MinLength)
		m.count("MaxLength", &s.MaxLength)
		if s.Pattern != "" {
			m.add(validation + "Pattern=" + markerPattern(s.Pattern))
			s.Pattern = ""
		}
	}
	// An integer's format follows from its Go type.
	if s.Format != "" && (s.Type == model.String || s.Type == model.Number) {
		m.add(validation + "Format=" + markerValue(s.Format))
		s.Format = ""
	}
}

// bound leaves out a fraction that limits an integer, which controller-gen refuses.
func (m *marking) bound(name string, limit **float64, exclusive bool) {
	if *limit == nil || m.unstated.Type == model.Integer && **limit != math.Trunc(**limit) {
		return
	}
	m.add(validation + name + "=" + jsonvalue.Text(**limit))
	if *limit = nil; exclusive {
		m.add(validation + "Exclusive" + name + "=true")
	}
}

func (m *marking) count(name string, count **int64) {
	if *count != nil {
		m.add(validation + name + "=" + strconv.FormatInt(**count, 10))
		*count = nil
	}
}

func (m *marking) sizes() {
	switch s := &m.unstated; s.Type {
	case model.Array:
		m.count("MinItems", &s.MinItems)
		m.count("MaxItems", &s.MaxItems)
	case model.Object:
		m.count("MinProperties", &s.MinProperties)
		m.count("MaxProperties", &s.MaxProperties)
	}
}

func (m *marking) list() {
	s := &m.unstated
	if s.ListType != "" {
		m.add("+listType=" + markerValue(string(s.ListType)))
	}
	for _, key := range s.ListMapKeys {
		m.add("+listMapKey=" + markerValue(key))
	}
	s.ListType = ""
}

func (m *marking) object(mergeMarker string) {
	s := &m.unstated
	if s.MapType != "" {
		m.add(mergeMarker + markerValue(s.MapType))
	}
	if s.PreserveUnknownFields {
		m.add("+kubebuilder:pruning:PreserveUnknownFields")
	}
	if s.EmbeddedResource {
		m.add(validation + "XEmbeddedResource")
	}
}

func (m *marking) rules() {
	for _, rule := range m.unstated.Rules {
		m.rule(rule)
	}
	m.unstated.Rules = nil
}

func (m *marking) rule(r model.Rule) {
	line := validation + "XValidation:rule=" + markerString(strings.TrimSpace(r.Rule))
	for _, argument := range [][2]string{{"message", r.Message}, {"messageExpression", r.MessageExpression}, {"reason", r.Reason}, {"fieldPath", r.FieldPath}} {
		if argument[1] != "" {
			line += "," + argument[0] + "=" + markerString(argument[1])
		}
	}
	if r.OptionalOldSelf {
		line += ",optionalOldSelf=true"
	}
	m.add(line)
}

// defaultValue writes a list or an object with the marker that takes JSON, as kubebuilder's own cannot spell them all.
func (m *marking) defaultValue() {
	value := m.unstated.Default
	switch text := jsonvalue.Text(value); {
	case value == nil:
	case jsonvalue.IsScalar(value):
		m.add("+kubebuilder:default=" + markerValue(value))
		m.unstated.Default = nil
	case words.Printable(text) == text:
		m.add("+default=" + text)
		m.unstated.Default = nil
	}
}

var bareWord = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9]*(-[A-Za-z]+)*$`)

func markerValue(value any) string {
	text, isString := value.(string)
	switch {
	case !isString:
		return jsonvalue.Text(value)
	case bareWord.MatchString(text) && !strings.HasPrefix(text, "true") && !strings.HasPrefix(text, "false"):
		return text
	}
	return markerString(text)
}

// gofmt turns two single quotes or two backquotes in a doc comment into a curly quote.
var curlyQuotes = strings.NewReplacer("''", `'\x27`, "``", "`\\x60")

func markerString(text string) string { return curlyQuotes.Replace(strconv.Quote(text)) }

func markerPattern(pattern string) string {
	if strings.Contains(pattern, "`") || strings.Contains(pattern, "''") || strings.ContainsFunc(pattern, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return markerString(pattern)
	}
	return "`" + pattern + "`"
}
