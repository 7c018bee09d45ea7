package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/diff/internal/value"
	"github.com/crdbind/crdbind/generator/model"
)

// version compares what a CRD says for one version.
func (c *comparer) version(before, after *model.Kind) {
	switch {
	case before.Deprecated != after.Deprecated:
		c.add(deprecationChanged, before.Deprecated, after.Deprecated, "version is "+now(after.Deprecated)+" deprecated")
	case before.DeprecationWarning != after.DeprecationWarning:
		c.add(descriptionChanged, orNil(before.DeprecationWarning), orNil(after.DeprecationWarning), "deprecation warning changed")
	}
	switch {
	case !before.StatusSubresource && after.StatusSubresource:
		c.add(statusAdded, false, true, "status subresource added, so a write to the object no longer sets its status")
	case before.StatusSubresource && !after.StatusSubresource:
		c.add(statusRemoved, true, false, "status subresource removed")
	}
	c.members("selectable field", selectableFieldAdded, selectableFieldRemoved, before.SelectableFields, after.SelectableFields)
	c.columns(before.PrinterColumns, after.PrinterColumns)
	for key, extra := range paired(before.Extra, after.Extra) {
		if !value.Equal(extra.old, extra.new) {
			c.add(unknownChange, extra.old, extra.new, transition(value.Brief(key), extra.old, extra.new))
		}
	}
	root, first := wholeKind(pair[*model.Kind]{before, after}, c.releases), len(c.findings)
	c.root(root)
	c.scale(root, before, after, c.findings[first:])
}

func now(holds bool) string {
	if holds {
		return "now"
	}
	return "no longer"
}

func (c *comparer) columns(before, after []model.PrinterColumn) {
	oldNames, oldColumns := indexColumns(before)
	newNames, newColumns := indexColumns(after)
	for _, column := range paired(oldColumns, newColumns) {
		either := cmp.Or(column.new, column.old)
		change := verb(column.old != nil, column.new != nil)
		if column.old != nil && column.new != nil {
			if change = columnChange(column.old, column.new); change == "" {
				continue
			}
		}
		f := c.add(printerColumnChanged, orNil(column.old), orNil(column.new), fmt.Sprintf("printer column %s: %s", value.Brief(either.Name), change))
		if column.new != nil {
			f.Pos = cmp.Or(column.new.Pos, f.Pos)
		}
	}
	oldNames = slices.DeleteFunc(oldNames, func(name string) bool { return newColumns[name] == nil })
	newNames = slices.DeleteFunc(newNames, func(name string) bool { return oldColumns[name] == nil })
	if !slices.Equal(oldNames, newNames) {
		c.add(printerColumnChanged, oldNames, newNames, "printer columns reordered")
	}
}

// indexColumns keys columns by name, with a mark on each repeat of one.
func indexColumns(columns []model.PrinterColumn) (names []string, index map[string]*model.PrinterColumn) {
	index = map[string]*model.PrinterColumn{}
	for i, column := range columns {
		name := column.Name
		for index[name] != nil {
			name += "'"
		}
		names, index[name] = append(names, name), &columns[i]
	}
	return names, index
}

func columnChange(before, after *model.PrinterColumn) string {
	var changes []string
	note := func(key string, before, after any) {
		if before != after {
			changes = append(changes, key+" "+verb(before != nil, after != nil))
		}
	}
	note("description", orNil(before.Description), orNil(after.Description))
	note("format", orNil(before.Format), orNil(after.Format))
	note("jsonPath", before.JSONPath, after.JSONPath)
	note("priority", before.Priority, after.Priority)
	note("type", before.Type, after.Type)
	return strings.Join(changes, ", ")
}
