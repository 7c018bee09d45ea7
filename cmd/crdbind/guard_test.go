package main

import (
	"strings"
	"testing"
)

func TestOutputStartsNoRunnerCommand(t *testing.T) {
	for text, want := range map[string]string{
		"a ##[error]b":                    `a ##\u005berror]b`,
		"a###vso[task.complete]":          `a###vso\u005btask.complete]`,
		"#a##teamcity[message]":           `#a##teamcity\u005bmessage]`,
		"::error::a\n \u00a0::stop::":     ":\\u003aerror::a\n \u00a0:\\u003astop::",
		"## [link]\na::b\n: :\n#[0] #a#[": "## [link]\na::b\n: :\n#[0] #a#[",
	} {
		var whole, byByte strings.Builder
		if n, err := (&commandGuard{to: &whole}).Write([]byte(text)); n != len(text) || err != nil {
			t.Errorf("wrote %d of %d bytes: %v", n, len(text), err)
		}
		guard := commandGuard{to: &byByte}
		for _, c := range []byte(text) {
			_, _ = guard.Write([]byte{c})
		}
		if whole.String() != want || byByte.String() != want {
			t.Errorf("%q gives %q, and byte by byte %q; want %q", text, &whole, &byByte, want)
		}
	}
}
