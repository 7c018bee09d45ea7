package zod

import (
	"slices"
	"strconv"

	"github.com/crdbind/crdbind/emitters/internal/filename"
	"github.com/crdbind/crdbind/emitters/internal/typescript"
	"github.com/crdbind/crdbind/generator/model"
)

// A layout says in which file each of a package's types is declared, and by which names.
type layout struct {
	pkg     *model.Package
	modules []*module
	home    map[*model.Type]*module
	// names holds a type's exports under its own name, and then those under each alias.
	names map[*model.Type][]exports
	// defaulted holds the types with a default somewhere inside, whose input type differs from the parsed one.
	defaulted map[*model.Type]bool
	// kindList names the index's list of the kinds' schemas.
	kindList string
}

// A module is one file of a package.
type module struct {
	layout *layout
	path   string
	// namespace is the name under which the package's other modules import this one.
	namespace string
	kind      *model.Kind
	// types puts each type after those that its schema needs as soon as it is declared.
	types []*model.Type
}

// exports are the names that derive from one name of a type. Only a struct has a base.
type exports struct{ parsed, input, schema, base string }

func newLayout(pkg *model.Package, prefix string) *layout {
	l := &layout{pkg: pkg, home: map[*model.Type]*module{}, defaulted: defaultedTypes(pkg.Types)}
	l.chooseNames(prefix)
	if pkg.Document != nil {
		l.layOutDocument()
	} else {
		l.layOutKinds()
	}
	return l
}

// hasIndex reports whether index.ts is a file of its own, which only exports the others.
func (l *layout) hasIndex() bool { return l.pkg.Document == nil || len(l.modules) > 1 }

func (l *layout) layOutDocument() {
	parts := split(declarationOrder(model.Reachable(l.pkg.Types...)))
	for i, part := range parts {
		stem := "index"
		if len(parts) > 1 {
			stem = "part" + strconv.Itoa(i+1)
		}
		m := l.addModule(stem, stem, nil)
		for _, t := range part {
			l.put(t, m)
		}
	}
}

// layOutKinds gives each kind a module. They import the shared one, which imports none, so that no cycle can form.
func (l *layout) layOutKinds() {
	folder := filename.Folder{}
	folder.Claim("index")
	byKind := map[*model.Kind]*module{}
	for _, k := range l.pkg.Kinds {
		stem := k.Name
		if !typescript.IsIdentifier(stem) {
			stem = k.Schema.Ref.Name
		}
		byKind[k] = l.addModule(folder.Claim(stem), "", k)
	}
	unowned := slices.DeleteFunc(slices.Clone(l.pkg.Types), func(t *model.Type) bool { return byKind[t.Owner] != nil })
	if len(unowned) > 0 {
		shared := l.addModule(folder.Claim("shared"), "shared", nil)
		for _, t := range declarationOrder(model.Reachable(unowned...)) {
			l.put(t, shared)
		}
	}
	for _, t := range declarationOrder(model.Reachable(l.pkg.Types...)) {
		if l.home[t] == nil {
			l.put(t, byKind[t.Owner])
		}
	}
}

func (l *layout) addModule(stem, namespace string, kind *model.Kind) *module {
	m := &module{layout: l, path: l.pkg.Path + "/" + stem + ".ts", namespace: namespace, kind: kind}
	l.modules = append(l.modules, m)
	return m
}

func (l *layout) put(t *model.Type, m *module) { l.home[t], m.types = m, append(m.types, t) }

// chooseNames gives every type X and XSchema. XInput and XBaseSchema gain an underscore where those have taken them.
func (l *layout) chooseNames(prefix string) {
	types, values := map[string]bool{}, map[string]bool{}
	claim := func(taken map[string]bool, name string) string {
		for taken[name] {
			name += "_"
		}
		taken[name] = true
		return name
	}
	l.names = make(map[*model.Type][]exports, len(l.pkg.Types))
	for _, t := range l.pkg.Types {
		for _, name := range append([]string{t.Name}, t.Aliases...) {
			l.names[t] = append(l.names[t], exports{parsed: claim(types, prefix+name), schema: claim(values, prefix+name+"Schema")})
		}
	}
	for _, t := range l.pkg.Types {
		for i := range l.names[t] {
			names := &l.names[t][i]
			names.input = claim(types, names.parsed+"Input")
			if typescript.IsStruct(t.Schema) {
				names.base = claim(values, names.parsed+"BaseSchema")
			}
		}
	}
	l.kindList = claim(types, prefix+"KindSchemas")
}

func defaultedTypes(types []*model.Type) map[*model.Type]bool {
	users := map[*model.Type][]*model.Type{}
	var found []*model.Type
	for _, t := range types {
		var inspect func(*model.Schema)
		inspect = func(s *model.Schema) {
			if s.Ref != nil {
				users[s.Ref] = append(users[s.Ref], t)
			}
			if slices.ContainsFunc(s.Properties, func(p model.Property) bool { return typescript.HasDefault(p.Schema) }) {
				found = append(found, t)
			}
			for _, child := range s.Children() {
				inspect(child)
			}
		}
		inspect(t.Schema)
	}
	defaulted := map[*model.Type]bool{}
	for i := 0; i < len(found); i++ {
		if t := found[i]; !defaulted[t] {
			defaulted[t], found = true, append(found, users[t]...)
		}
	}
	return defaulted
}
