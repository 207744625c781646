package store

import "encoding/json"

const copiedKey = "copied-edit"

// CopyEdit keeps an edit's steps, depth and size, and nothing else of its photo.
func (s *Store) CopyEdit(edit Edit) error {
	data, err := json.Marshal(Edit{Size: edit.Size, Steps: edit.Steps, Deep: edit.Deep})
	if err != nil {
		return err
	}
	return s.SetValue(copiedKey, string(data))
}

// CopiedEdit returns what any window last gave CopyEdit. It has no steps if none has.
func (s *Store) CopiedEdit() (edit Edit) {
	if json.Unmarshal([]byte(s.Value(copiedKey)), &edit) != nil {
		return Edit{}
	}
	return edit
}
