package nodev1

import rookeryv1 "example.com/rookery/protos/rookery/v1"

// ParseNickname refuses. Nobody signs up in a browser's own actors, so they do
// without Unicode's tables, which would lengthen the download.
func ParseNickname(string) (Nickname, error) {
	return Nickname{}, rookeryv1.Code_CODE_FORBIDDEN.Errorf("accounts are made on the server")
}
