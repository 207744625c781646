package app

import "io"

// openShares opens each picture that another app sends, until the app ends.
func (s *shell) openShares() {
	for {
		select {
		case <-s.ctx.Done():
			return
		case share := <-s.shares:
			s.post(func() {
				s.openStream(share.Name, func() (io.ReadCloser, error) { return share.File, share.Err })
			})
		}
	}
}
