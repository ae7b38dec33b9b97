package main

import "time"

// statusLine is a line of progress that is written over. It shows only on a terminal.
type statusLine struct {
	console
	visible bool
	width   int
	shown   time.Time
}

func newStatusLine(c console) *statusLine {
	return &statusLine{console: c, visible: isTerminal(c.errors)}
}

func (s *statusLine) show(text string) {
	if s.visible {
		s.warnf("\r%-*s", s.width, text)
		s.width, s.shown = len(text), time.Now()
	}
}

// update is show for news that may come faster than anyone can read it.
func (s *statusLine) update(text func() string) {
	if s.visible && time.Since(s.shown) >= 50*time.Millisecond {
		s.show(text())
	}
}

func (s *statusLine) clear() {
	if s.width > 0 {
		s.warnf("\r%*s\r", s.width, "")
		s.width = 0
	}
}
