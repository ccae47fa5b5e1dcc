package source

import "bytes"

// conflictMarkers start the three lines that version control writes around the two sides of a conflict.
var conflictMarkers = []string{"<<<<<<< ", "=======", ">>>>>>> "}

// RefuseConflict faults a text with an unresolved merge, which a reader would take for one side, or for both.
func (s *Source) RefuseConflict() error {
	if !bytes.Contains(s.Text, []byte(conflictMarkers[0])) {
		return nil
	}
	var found []Line
	for l := range s.FilledLines() {
		if l.StartsWith(conflictMarkers[len(found)]) {
			found = append(found, l)
		}
		if len(found) == len(conflictMarkers) {
			return s.ErrorAt(found[0].Offset, "a merge conflict starts here; keep one side, and delete the markers")
		}
	}
	return nil
}
