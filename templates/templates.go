// Package templates holds the fixed text of generated code: file skeletons, and the run-time helpers that outputs
// carry. Each target has a folder and a file that embeds it. Templates lay out text and decide nothing.
package templates
