package diff

import (
	"cmp"
	"slices"

	"github.com/crdbind/crdbind/generator/diff/internal/value"
	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/admission"
	"github.com/crdbind/crdbind/internal/kube/field"
)

// A server stands in for an API server that has one release of a CRD, as a client of one version sees it.
type server struct {
	kind     *model.Kind
	versions resource
	*admission.Kind
	// keepingStatus stands in for a write to the status subresource. It is nil if there is none.
	keepingStatus *admission.Kind
}

// isCustom reports whether package admission can judge a kind's objects.
func isCustom(k *model.Kind) bool { return k.Schema != nil && k.Schema.Dialect == model.Kubernetes }

func newServer(k *model.Kind, versions resource) *server {
	s := &server{kind: k, versions: versions, Kind: admission.NewKind(k)}
	if k.StatusSubresource {
		plain := *k
		plain.StatusSubresource = false
		s.keepingStatus = admission.NewKind(&plain)
	}
	return s
}

// write gives the errors of an object's create, and then of the write of its status.
func (s *server) write(object map[string]any) field.Errors {
	if errs := s.Create(object).Errors; len(errs) > 0 || s.keepingStatus == nil || object["status"] == nil {
		return errs
	}
	return s.keepingStatus.Create(object).Errors
}

// store gives an object after pruning and defaulting, with its status.
func (s *server) store(object map[string]any) map[string]any {
	stored, _ := s.Store(object)
	return stored
}

// storedIn gives the version that holds what this server writes.
func (s *server) storedIn() *model.Kind { return cmp.Or(s.versions.stored(), s.kind) }

// keep gives an object as it lies in storage after a create, if no webhook converts it.
func (s *server) keep(object map[string]any) map[string]any {
	stored := s.Create(object).Stored
	if storage := s.storedIn(); storage != s.kind && isCustom(storage) {
		return admission.NewKind(storage).Prune(stored)
	}
	return stored
}

// read gives an object that lies in storage in some version, if no webhook converts it. It gets the defaults of that
// version, and not those of the version that it is read through.
func (s *server) read(kept map[string]any, version string) map[string]any {
	storage := s.versions[version]
	if storage == nil || storage == s.kind || !isCustom(storage) {
		return s.store(kept)
	}
	stored, _ := admission.NewKind(storage).Store(kept)
	return s.Prune(stored)
}

// updateErrors gives the errors of an update under each release, of an object that the old one created.
// With throughStorage, the object takes its way through the storage version, as it does where no webhook converts it.
func updateErrors(servers pair[*server], created, update map[string]any, throughStorage bool) pair[field.Errors] {
	before, after := servers.old, servers.new
	if !throughStorage {
		stored := before.Create(created).Stored
		return pair[field.Errors]{before.Update(stored, update).Errors, after.Update(stored, update).Errors}
	}
	kept, version := before.keep(created), before.storedIn().Version
	return pair[field.Errors]{before.Replace(before.read(kept, version), update).Errors, after.Replace(after.read(kept, version), update).Errors}
}

// convertsByWebhook reports whether a webhook stands between a version and storage in either release.
func convertsByWebhook(servers pair[*server]) bool {
	return servers.old.storedIn().Version != servers.old.kind.Version && (servers.old.kind.Conversion != nil || servers.new.kind.Conversion != nil)
}

// surelyRefused leaves out the one refusal that the server, by a bug, does not make: of a list for a string with a format.
func surelyRefused(object map[string]any, errs field.Errors) bool {
	return slices.ContainsFunc(errs, func(e field.Error) bool {
		found, _ := value.At(object, e.At.Steps())
		_, isList := found.([]any)
		return !isList || e.Type != field.TypeInvalid || e.Schema == nil || e.Schema.Type != model.String || e.Schema.Format == ""
	})
}

// relabelled gives the least update of an object, which changes nothing that a schema describes.
func relabelled(object map[string]any) map[string]any {
	metadata, _ := object["metadata"].(map[string]any)
	labels, _ := metadata["labels"].(map[string]any)
	return value.With(object, "metadata", value.With(metadata, "labels", value.With(labels, "updated", "yes")))
}
