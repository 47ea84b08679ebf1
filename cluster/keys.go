package cluster

// SetSecrets replaces Config.Secrets in a running node. Connections that rest
// on a secret which is gone are ended, and made again with one that is left.
func (n *Node) SetSecrets(secrets []string) error { return n.port.SetSecrets(secrets) }
