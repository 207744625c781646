package pixels

// AnyStride is embedded in a reader or a writer of rows that does not mind padding.
type AnyStride struct{}

func (AnyStride) anyStride() {}

// TakesPadding reports whether v embeds AnyStride.
func TakesPadding(v any) bool {
	_, ok := v.(interface{ anyStride() })
	return ok
}
