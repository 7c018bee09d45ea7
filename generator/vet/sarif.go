package vet

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/diag"
	"github.com/crdbind/crdbind/internal/words"
)

type jsonObject = map[string]any

func (r *Report) sarif(root string) jsonObject {
	var ids []string
	rules, results := []jsonObject{}, []jsonObject{}
	for d := range r.findings(root) {
		if !slices.Contains(ids, d.ID) {
			ids = append(ids, d.ID)
			rules = append(rules, jsonObject{"id": d.ID, "shortDescription": jsonObject{"text": strings.ReplaceAll(words.Kebab(d.ID), "-", " ")}})
		}
		// Even a plain SARIF message reads [text](address) as a link.
		text := strings.ReplaceAll(words.Printable(d.Message), "](", "] (")
		result := jsonObject{"ruleId": d.ID, "ruleIndex": slices.Index(ids, d.ID), "level": d.Severity, "message": jsonObject{"text": text}}
		if d.Pos.File != "" {
			result["locations"] = []jsonObject{{"physicalLocation": sarifLocation(d.Pos)}}
		}
		results = append(results, result)
	}
	return jsonObject{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []jsonObject{{
			"tool":       jsonObject{"driver": jsonObject{"name": "crdbind", "rules": rules}},
			"columnKind": "unicodeCodePoints",
			"results":    results,
		}},
	}
}

func sarifLocation(pos diag.Position) jsonObject {
	address := url.URL{Path: filepath.ToSlash(filepath.Clean(pos.File))}
	if filepath.IsAbs(pos.File) {
		address.Scheme, address.Path = "file", "/"+strings.TrimPrefix(address.Path, "/")
	}
	region := jsonObject{"startLine": max(pos.Line, 1)}
	if pos.Column > 0 {
		region["startColumn"] = pos.Column
	}
	return jsonObject{"artifactLocation": jsonObject{"uri": address.String()}, "region": region}
}
