package record

// commonSchema is the schema that ParseText gives the items of a collection, as Values.SchemaMerger does.
type commonSchema struct {
	// schema is nil when there are no items, or when they are mixed.
	schema        *Schema
	mixed, misfit bool
}

func (c *commonSchema) merge(next *Schema) {
	switch {
	case next == nil || c.mixed:
	case c.schema == nil || c.schema.Type == next.Type:
		c.schema = next
	case max(c.schema.Type, next.Type) > Float64:
		c.schema, c.mixed = nil, true
	case next.Type > c.schema.Type:
		c.schema = next
	}
}

// align converts an item to the schema, and notes one that cannot be.
func (c *commonSchema) align(item any) any {
	if c.schema == nil || c.schema.Holds(item) {
		return item
	}
	whole, isWhole := Integer(item)
	single, isSingle := item.(float32)
	switch {
	case isSingle:
		return float64(single)
	case !isWhole, c.schema.Name == TimeName && (whole < 0 || Instant(whole) > Day):
		c.misfit = true
		return nil
	case c.schema.Name == DateName:
		return Instant(whole) * Day
	case c.schema.IsLogical():
		return Instant(whole)
	case c.schema.Type == Float32:
		return float32(float64(whole))
	case c.schema.Type == Float64:
		return float64(whole)
	}
	return Narrow(whole, c.schema.Type)
}

func alignedMap(entries []Entry, keys, values commonSchema) (Data, bool) {
	if keys.schema == nil {
		values.schema = nil
	}
	for i, entry := range entries {
		entries[i] = Entry{Key: keys.align(entry.Key), Value: values.align(entry.Value)}
	}
	aligned := MapOf(entries)
	aligned.Linked = true
	return Data{&Schema{Type: MapType, Key: keys.schema, Value: values.schema}, aligned}, !keys.misfit && !values.misfit
}

// Integer returns the value of an int8, int16, int32 or int64.
func Integer(value any) (int64, bool) {
	switch value := value.(type) {
	case int8:
		return int64(value), true
	case int16:
		return int64(value), true
	case int32:
		return int64(value), true
	case int64:
		return value, true
	}
	return 0, false
}

// Narrow is a Java cast to one of the integer types.
func Narrow(number int64, t Type) any {
	switch t {
	case Int8:
		return int8(number)
	case Int16:
		return int16(number)
	case Int32:
		return int32(number)
	}
	return number
}
