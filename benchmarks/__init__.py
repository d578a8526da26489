"""Melon against its peers, and every command on small and large inputs. See docs/speed.md."""
