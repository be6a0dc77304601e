package record

// TimeOfDay returns the milliseconds since midnight in UTC.
func (i Instant) TimeOfDay() Instant { return (i%Day + Day) % Day }

// Copy is new HashMap<>(m), with room for more entries.
func (m *Map) Copy(room int) *Map {
	copied := &Map{Entries: make([]Entry, 0, len(m.Entries)+room), Rest: m.Rest}
	if len(m.Entries) > 0 {
		copied.Buckets = BucketsFor(len(m.Entries)*4/3 + 1)
	}
	entries := m.Entries
	// Keys that share a bucket in a larger table shared one before, so they are in order already.
	if copied.Buckets < m.tableSize() {
		entries = m.Ordered()
	}
	copied.Entries = append(copied.Entries, entries...)
	return copied
}
