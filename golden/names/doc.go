// Package names holds the names that the corpus gives to the rules of docs/names.md.
package names
