package generator_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/generator/model"
)

func secondEdition(t *testing.T, text string, lock generator.Names) *generator.Output {
	t.Helper()
	m, _, err := generator.Load(t.Context(), []string{"-"}, generator.LoadOptions{Stdin: strings.NewReader(text), Edition: 2})
	if err != nil {
		t.Fatal(err)
	}
	out, _ := runTwice(t, m, lock)
	return out
}

func TestNamesAreTrueWhereverTheyAreUsed(t *testing.T) {
	reference := object("key: {type: string}, name: {type: string, description: The Secret's name.}")
	mode := "{type: string, enum: [a, b]}"
	for name, test := range map[string]struct {
		properties string
		want       map[string]string
	}{
		"uses with nothing in common get a type each": {
			"permitted: " + described("a") + ", excluded: " + described("a"),
			map[string]string{"Coop.permitted": "CoopPermitted", "Coop.excluded": "CoopExcluded"},
		},
		"uses that end alike share a type": {
			"frontDoor: " + described("a") + ", backDoor: " + described("a"),
			map[string]string{"Coop.frontDoor": "CoopDoor", "Coop.backDoor": "CoopDoor"},
		},
		"a phrase is not named after its last word": {
			"certificateAndKey: " + described("a") + ", chainAndKey: " + described("a"),
			map[string]string{"Coop.certificateAndKey": "CoopCertificateAndKey", "Coop.chainAndKey": "CoopChainAndKey"},
		},
		"a reference is named for what it is": {
			"token: " + reference + ", clientID: " + reference,
			map[string]string{"Coop.token": "CoopSecretKeyRef", "Coop.clientID": "CoopSecretKeyRef"},
		},
		"the authors' name holds for any property": {
			"spare: " + described("a") + ", boxes: {type: array, items: {description: NestBox is a box., " + described("a")[1:] + "}",
			map[string]string{"Coop.spare": "NestBox", "Coop.boxes[]": "NestBox"},
		},
		"a vague property goes with its holders": {
			"dayLamp: " + object("mode: "+mode) + ", nightLamp: " + object("mode: "+mode+", dim: {type: boolean}") + ", fan: " + object("mode: "+mode),
			map[string]string{"Coop.dayLamp.mode": "CoopLampMode", "Coop.nightLamp.mode": "CoopLampMode", "Coop.fan.mode": "CoopFanMode"},
		},
		"no word is said twice": {
			"rules: " + object("ruleMatch: "+described("a")+", rules: "+mode),
			map[string]string{"Coop.rules.ruleMatch": "CoopRuleMatch", "Coop.rules.rules": "CoopRulesValue"},
		},
		"a long path gives its end": {
			"ventilationSettings: " + object("overnightSchedule: "+object("fanSpeed: "+mode)),
			map[string]string{"Coop.ventilationSettings.overnightSchedule": "CoopOvernightSchedule"},
		},
		"initialisms and letters stay": {
			"rsaKey: " + described("a") + ", størrelse: " + mode,
			map[string]string{"Coop.rsaKey": "CoopRSAKey", "Coop.størrelse": "CoopStørrelse"},
		},
	} {
		t.Run(name, func(t *testing.T) { wantNames(t, secondEdition(t, crd("Coop", test.properties), nil), test.want) })
	}
}

func TestSecondEditionNamesOfDocuments(t *testing.T) {
	for name, test := range map[string]struct{ schemas, want string }{
		"the only object variant": {`Port: {oneOf: [{type: string}, {properties: {alias: {}}}]}`, "Port PortObject"},
		"variants by what sets them apart": {
			`Pet: {oneOf: [{properties: {api: {const: v1}, kind: {const: cat}}}, {properties: {api: {const: v1}, bark: {}}}]}`, "Pet PetBark PetCat",
		},
		"a very long holder": {
			`HookPullRequestReviewThreadResolvedForAnInstalledEnterpriseApplicationPayloadBody: {properties: {type: {enum: [a, b]}}}`,
			"HookPullForAnInstalledEnterpriseApplicationPayloadBodyType HookPullRequestReviewThreadResolvedForAnInstalledEnterpriseApplicationPayloadBody",
		},
		"a tuple":             {`Span: {type: array, prefixItems: [{enum: [a, b]}]}`, "Span SpanFirstItem"},
		"other scripts":       {`Søknad: {}, 用户: {}, Reply«List«用户»»: {}`, "ReplyList用户 Søknad Type用户"},
		"generics that clash": {`"Page[app.User]": {}, "Page[admin.User]": {}, "Page[Pet]": {}, PagePet: {}`, "PageOfAdminUser PageOfAppUser PageOfPet PagePet"},
		".NET generics": {
			"\"Shop.Page`1[[Shop.Order, Shop, Version=1.0.0.0, Culture=neutral, PublicKeyToken=null]]\": {}, \"Shop.Page`1[[Shop.Order[], Shop, Version=1.0.0.0]]\": {}",
			"PageOrder PageOrderArray",
		},
		"a reference into a combinator": {
			`Pet: {allOf: [{properties: {petOwner: {type: string}}}]}, Tag: {$ref: "#/components/schemas/Pet/allOf/0/properties/petOwner"}`, "Pet PetOwner Tag",
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := secondEdition(t, "{openapi: 3.1.0, info: {title: Pet Shop API v2}, components: {schemas: {"+test.schemas+"}}}", nil).Model.Packages[0]
			var names []string
			for _, named := range p.Types {
				names = append(names, named.Name)
			}
			if got := strings.Join(names, " "); got != test.want || p.Path != "petshop" {
				t.Errorf("got %s in %s, want %s in petshop", got, p.Path, test.want)
			}
		})
	}
}

// A recorder keeps the model that it is given.
type recorder struct {
	firstEdition int
	model        *model.Model
}

func (r *recorder) FirstEdition() int { return r.firstEdition }

func (r *recorder) Emit(m *model.Model) ([]generator.File, []diag.Diagnostic, error) {
	r.model = m
	return nil, nil, nil
}

func TestEachEditionKeepsItsOwnNames(t *testing.T) {
	input := crd("Coop", "rsaKey: "+described("a"))
	old, recent := &recorder{firstEdition: 1}, &recorder{firstEdition: 2}
	targets := []generator.Target{{Name: "old", Emitter: old}, {Name: "recent", Emitter: recent}}
	both, _, err := generator.Generate(loadText(t, input), targets, generator.GenerateOptions{})
	if err != nil {
		t.Fatal(err)
	}
	wantNames(t, &generator.Output{Model: old.model}, map[string]string{"Coop.rsaKey": "CoopRsaKey"})
	wantNames(t, &generator.Output{Model: recent.model}, map[string]string{"Coop.rsaKey": "CoopRSAKey"})
	if got := slices.Sorted(maps.Keys(both.Names)); !slices.Equal(got, []string{"example.com/v1", "example.com/v1 (edition 2)"}) {
		t.Errorf("the lock has %q", got)
	}
	// A project that moves to edition 2 gets its names, whatever the lock holds for edition 1.
	wantNames(t, secondEdition(t, input, share(t, input, nil).Names), map[string]string{"Coop.rsaKey": "CoopRSAKey"})
}
