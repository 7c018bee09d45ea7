package openapi

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/internal/document"
)

// A format is a kind of document, as far as the difference matters for reading its schemas.
type format int

const (
	swagger2 format = iota
	openAPI30
	openAPI31 // and later
	jsonSchema
)

func (f format) isJSONSchema() bool { return f == jsonSchema }

// Recognize reports whether a document is OpenAPI, Swagger or JSON Schema. A JSON Schema need not say that it is one
// if the user named its file; in a folder, such a file is more likely a part of another document.
func Recognize(in Input) bool {
	root := in.Document.Root
	if _, ok := declaredFormat(root); ok || unknownVersion(root).Exists() {
		return true
	}
	return in.File.Named && looksLikeSchema(root)
}

// unknownVersion gives the version of an API's description that is in no format which we read.
func unknownVersion(root document.Node) document.Node {
	if _, ok := declaredFormat(root); !ok && root.Get("info").IsObject() {
		for _, key := range []string{"openapi", "swagger"} {
			if version := root.Get(key); !version.IsNull() && !version.IsObject() && !version.IsList() {
				return version
			}
		}
	}
	return document.Node{}
}

// declaredFormat gives the format that a document says it has, or else that of a plain schema.
func declaredFormat(root document.Node) (format, bool) {
	switch version := declaredVersion(root, "openapi"); {
	case version == "3" || strings.HasPrefix(version, "3.0"):
		return openAPI30, true
	case strings.HasPrefix(version, "3."):
		return openAPI31, true
	case strings.HasPrefix(declaredVersion(root, "swagger"), "2"):
		return swagger2, true
	}
	_, declared := draftNamed(root.Get("$schema").String())
	return jsonSchema, declared
}

// declaredVersion reads a version that YAML may have taken for a number.
func declaredVersion(root document.Node, key string) string {
	if value := root.Get(key); !value.IsObject() && !value.IsList() {
		return fmt.Sprint(value.Value())
	}
	return ""
}

func looksLikeSchema(root document.Node) bool {
	if !root.IsObject() {
		_, isBoolean := root.Value().(bool)
		return isBoolean
	}
	for key, value := range root.Entries() {
		switch key {
		case "type":
			if slices.ContainsFunc(oneOrMany(value), func(name document.Node) bool { return slices.Contains(typeNames, name.String()) }) {
				return true
			}
		case "properties", "patternProperties", "additionalProperties", "$defs", "definitions", "items", "not", "if":
			if value.IsObject() {
				return true
			}
		case "allOf", "anyOf", "oneOf", "enum", "prefixItems", "required":
			if value.IsList() {
				return true
			}
		case "$ref", "$id", "const":
			return true
		}
	}
	return false
}

// oneOrMany gives the items of a list, or else the value itself.
func oneOrMany(n document.Node) []document.Node {
	if n.IsList() {
		return n.Items()
	}
	return []document.Node{n}
}
