"""What each LMS calls the entries of its download, and how it lays out its grade sheet."""
