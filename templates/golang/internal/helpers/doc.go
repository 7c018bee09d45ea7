// Package helpers is the source of the helper files that generated Go packages carry. Nothing imports it: it is a
// package so that the files are compiled and tested like any other.
package helpers
