package diff

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/diff/internal/shape"
	"github.com/crdbind/crdbind/generator/diff/internal/value"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/admission"
	"github.com/crdbind/crdbind/internal/kube/field"
)

// An objectTrial finds the impact on one object.
type objectTrial struct {
	*upgrade
	Impact
	// before and after are the object as each release stores it.
	before, after map[string]any
}

func (t *objectTrial) note(effect Effect, steps []any, message string, findings ...int) *Reason {
	if effect == Invalid || effect.rank() < t.Effect.rank() {
		t.Effect = effect
	}
	if t.APIVersion == "v1" && t.Kind == "Secret" {
		message = "the reason is not shown, as it may quote the Secret"
	}
	t.Findings = append(t.Findings, findings...)
	t.Reasons = append(t.Reasons, Reason{Path: field.NewPath().Follow(steps).String(), Message: message, Pos: t.Locate(steps)})
	return &t.Reasons[len(t.Reasons)-1]
}

func (t *objectTrial) run() {
	if errs := t.servers.old.Create(t.Value).Errors; len(errs) > 0 {
		for _, e := range errs {
			t.note(Invalid, e.At.Steps(), e.Message)
		}
		return
	}
	if !t.served {
		gone := t.matching(slices.Concat(t.own, t.others), func(f Finding) bool {
			return f.Rule == kindRemoved.ID || f.Version == t.version && (f.Rule == versionRemoved.ID || f.Rule == versionUnserved.ID)
		})
		t.note(Refused, []any{"apiVersion"}, value.Brief(t.APIVersion)+" no longer serves "+t.Kind, gone...)
		return
	}
	t.before, t.after = t.servers.old.store(t.Value), t.servers.new.store(t.Value)
	t.refusals()
	differences(t.before, t.after, nil, t.difference)
	if t.Effect != Refused && !t.acrossVersions {
		t.update()
		t.otherVersions()
	}
}

// isLive reports whether the object was read from a cluster, where its status is more than a create would drop.
func (t *objectTrial) isLive() bool {
	metadata, _ := t.Value["metadata"].(map[string]any)
	return metadata["resourceVersion"] != nil || metadata["uid"] != nil
}

func withoutUnknown(errs field.Errors) field.Errors {
	return slices.DeleteFunc(errs, func(e field.Error) bool { return e.Type == field.Unknown })
}

func (t *objectTrial) refusals() {
	judge := t.servers.new.Kind
	errs := withoutUnknown(judge.Create(t.Value).Errors)
	if len(errs) == 0 && t.servers.new.keepingStatus != nil && t.isLive() && len(t.servers.old.write(t.Value)) == 0 {
		judge = t.servers.new.keepingStatus
		errs = withoutUnknown(judge.Create(t.Value).Errors)
	}
	if len(errs) == 0 {
		return
	}
	onUpdate := withoutUnknown(judge.Update(t.before, relabelled(t.before)).Errors)
	for _, e := range errs {
		reason := t.note(Refused, e.At.Steps(), e.Message, t.causes(e)...)
		if !slices.ContainsFunc(onUpdate, func(again field.Error) bool { return again.Path == e.Path && again.Rule == e.Rule }) {
			reason.SparedUntil = t.ratchet(e)
		}
	}
}

// ratchet gives the field that must stay as it is for the server to excuse an error.
func (t *objectTrial) ratchet(e field.Error) string {
	steps := e.At.Steps()
	if _, present := value.At(t.after, steps); !present {
		steps = steps[:len(steps)-1]
	}
	s := t.servers.new.kind.Schema
	for i, step := range steps {
		key, isKey := step.(string)
		// A rule's fieldPath leads beyond the value that it tests, and the items of most lists have no identity.
		if s == nil || i > 0 && e.Rule != "" && s.Resolved() == e.Schema || !isKey && (s.Resolved().ListType != model.MapList || e.Type == field.Duplicate) {
			steps = steps[:i]
			break
		}
		if isKey {
			s = s.Member(key)
		} else {
			s = s.Resolved().Items
		}
	}
	return field.NewPath().Follow(steps).String()
}

// update finds the objects that can be created, but no longer be applied over their stored selves.
func (t *objectTrial) update() {
	if len(t.own)+len(t.others) == 0 || t.Name == "" {
		return
	}
	errs := updateErrors(t.servers, t.Value, relabelled(t.Value), !convertsByWebhook(t.servers))
	if len(errs.old) > 0 {
		return
	}
	for _, e := range withoutUnknown(errs.new) {
		t.note(None, e.At.Steps(), "an update of its stored copy is refused: "+e.Message, t.causes(e)...)
	}
}

// otherVersions finds what the object loses on its way through another version, where no webhook converts it.
func (t *objectTrial) otherVersions() {
	if t.servers.new.kind.Conversion != nil {
		return
	}
	for _, i := range t.others {
		f, through, how := t.findings[i], t.versions[t.findings[i].Version], "a write through "
		switch {
		case !f.Severity.atLeast(Risky):
			continue
		case f.Rule == versionAdded.ID, f.Rule == versionServed.ID:
		case f.Rule == storageVersionChanged.ID, f.Rule == conversionChanged.ID, f.Rule == fieldRemoved.ID && through != nil && through.Storage:
			through, how = t.versions.stored(), "storing it as "
		default:
			continue
		}
		if through == nil || through.Version == t.version || !isCustom(through) {
			continue
		}
		differences(t.after, admission.NewKind(through).Prune(t.after), nil, func(steps []any, _, _ any, _ pair[bool]) {
			if _, written := value.At(t.Value, steps); written && (f.Path == "" || f.Path == t.schemaPath(steps)) {
				t.note(None, steps, how+through.Version+" deletes it", i)
			}
		})
	}
}

// readThrough finds what breaks for the clients of another version. A live object has no version of its own: it was
// listed in one, and can be read and written through any that is served.
func (t *objectTrial) readThrough(other *upgrade) {
	k := other.servers.old.kind
	if !t.isLive() || t.acrossVersions || !k.Served || !other.served || k.Conversion != nil || len(other.own) == 0 {
		return
	}
	through := objectTrial{upgrade: other, Impact: Impact{Object: t.Object, Effect: None}}
	through.Value = value.With(other.servers.old.Prune(t.Value), "apiVersion", k.APIVersion())
	through.run()
	if alarming := t.matching(through.Findings, func(f Finding) bool { return f.Severity.atLeast(Risky) }); len(alarming) > 0 {
		t.Findings = append(t.Findings, alarming...)
		for _, reason := range through.Reasons {
			reason.Message += ", through " + k.Version
			t.Reasons = append(t.Reasons, reason)
		}
	}
}

// differences visits the outermost places in which two values differ, with whether each has a value there.
func differences(before, after any, steps []any, visit func(steps []any, before, after any, present pair[bool])) {
	oldObject, wasObject := before.(map[string]any)
	newObject, isObject := after.(map[string]any)
	oldItems, _ := before.([]any)
	newItems, _ := after.([]any)
	switch {
	case wasObject && isObject:
		for key, member := range paired(oldObject, newObject) {
			_, had := oldObject[key]
			if _, has := newObject[key]; had && has {
				differences(member.old, member.new, append(steps, key), visit)
			} else {
				visit(append(steps, key), member.old, member.new, pair[bool]{had, has})
			}
		}
	case len(oldItems) > 0 && len(oldItems) == len(newItems):
		for i := range oldItems {
			differences(oldItems[i], newItems[i], append(steps, i), visit)
		}
	case !value.Equal(before, after):
		visit(steps, before, after, pair[bool]{true, true})
	}
}

func (t *objectTrial) difference(steps []any, before, after any, present pair[bool]) {
	_, written := value.At(t.Value, steps)
	causes := t.nearest(t.schemaPath(steps), func(f Finding) bool { return slices.Contains(storingRules, f.Rule) })
	switch {
	case !present.new && written:
		t.note(Pruned, steps, "is pruned", causes...)
	case !present.new:
		t.note(Changed, steps, "no longer gets the default "+value.Brief(before), causes...)
	case !present.old:
		t.note(Changed, steps, "is now stored as "+value.Brief(after), causes...)
	default:
		t.note(Changed, steps, "is now stored as "+value.Brief(after)+", not "+value.Brief(before), causes...)
	}
}

// storingRules lists the changes that alter what is stored.
var storingRules = []string{
	fieldAdded.ID, fieldRemoved.ID, fieldTyped.ID, fieldUntyped.ID, unknownFieldsDropped.ID, embeddedAdded.ID, embeddedRemoved.ID, typeChanged.ID,
	nullableAdded.ID, nullableRemoved.ID, defaultAdded.ID, defaultChanged.ID, defaultRemoved.ID, requiredAdded.ID,
}

// schemaPath gives the path of a finding about the value that steps lead to.
func (t *objectTrial) schemaPath(steps []any) string {
	var path string
	schemas := []*model.Schema{shape.Resource(t.servers.old.kind), shape.Resource(t.servers.new.kind)}
	for _, step := range steps {
		key, isKey := step.(string)
		name := "[]"
		if isKey {
			name = "*"
		}
		var inner []*model.Schema
		for _, s := range schemas {
			if !isKey {
				inner = append(inner, shape.Item(s, 0))
			} else if inner = append(inner, shape.Member(s, key)); declares(s, key) {
				name = cmp.Or(key, `""`)
			}
		}
		path, schemas = model.JoinPath(path, name), slices.DeleteFunc(inner, func(s *model.Schema) bool { return s == nil })
	}
	return path
}

// isWithin reports whether a schema path is another, or inside it.
func isWithin(path, outer string) bool {
	rest, found := strings.CutPrefix(path, outer)
	return found && (outer == "" || rest == "" || rest[0] == '.' || rest[0] == '[')
}

func (t *objectTrial) matching(indexes []int, matches func(Finding) bool) []int {
	found, _ := partition(indexes, func(i int) bool { return matches(t.findings[i]) })
	return found
}

// nearest gives the matching findings at a path, or else the deepest around it, or else those inside it.
func (t *objectTrial) nearest(path string, matches func(Finding) bool) []int {
	candidates := t.matching(t.own, matches)
	byDepth := map[int][]int{}
	for _, i := range t.matching(candidates, func(f Finding) bool { return isWithin(path, f.Path) }) {
		byDepth[len(t.findings[i].Path)] = append(byDepth[len(t.findings[i].Path)], i)
	}
	if len(byDepth) > 0 {
		return byDepth[slices.Max(slices.Collect(maps.Keys(byDepth)))]
	}
	return t.matching(candidates, func(f Finding) bool { return isWithin(f.Path, path) })
}

func isScaleError(e field.Error) bool { return strings.HasPrefix(e.Path, ".") }

// causes gives the findings that explain an error: the change that it is about, or else what changed near it.
func (t *objectTrial) causes(e field.Error) []int {
	steps := e.At.Steps()
	path := t.schemaPath(steps)
	found, present := value.At(t.after, steps)
	isRule := func(f Finding) bool { return f.Rule == celRuleAdded.ID || f.Rule == celRuleChanged.ID }
	for _, explains := range []func(Finding) bool{
		func(f Finding) bool { return isScaleError(e) && (f.Rule == scaleAdded.ID || f.Rule == scaleChanged.ID) },
		func(f Finding) bool { return isRule(f) && f.New == e.Rule && isWithin(path, f.Path) },
		func(f Finding) bool {
			return e.Type == field.Duplicate && f.Rule == listTypeChanged.ID && isWithin(path, f.Path)
		},
		func(f Finding) bool {
			return e.Rule == "" && !isRule(f) && f.Path == path && f.test != nil && (!present || len(admission.Keywords(f.test, found)) > 0)
		},
		func(f Finding) bool { return !isRule(f) && f.Path == path },
		func(f Finding) bool { return !isRule(f) && isWithin(f.Path, path) && f.Path != "" },
		func(f Finding) bool { return !isRule(f) && f.Path != "" },
	} {
		if causes := t.nearest(path, func(f Finding) bool { return f.Severity.atLeast(Risky) && explains(f) }); len(causes) > 0 {
			return causes
		}
	}
	return nil
}
