package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
)

// escapeControls makes a file's text safe for a terminal. A character that could move the cursor
// or reorder the line becomes \uXXXX, which in a JSON string still stands for that character.
func escapeControls(text string) string {
	var escaped strings.Builder
	escaped.Grow(len(text))
	for _, r := range text {
		if unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Zl, unicode.Zp, unicode.Bidi_Control) {
			fmt.Fprintf(&escaped, `\u%04x`, r)
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}

// printJSON prints a value between two pieces of punctuation.
func printJSON[T any](c console, before string, value T, after string) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	c.printf("%s%s%s", before, escapeControls(string(text)), after)
	return nil
}
