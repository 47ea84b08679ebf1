package main

import (
	"fmt"

	"github.com/spf13/pflag"

	"example.com/rookery/gateway/web"
	"example.com/rookery/internal/nickname"
	"example.com/rookery/internal/setting"
)

func (s *settings) bindSite(f *pflag.FlagSet) {
	site := &s.site
	site.Name = web.DefaultName
	f.Var(word{&site.Name, setting.SiteName}, "site-name", "`name` on the masthead, in titles and on the installed app")
	f.Var(word{&site.Terms, setting.PageURL}, "terms-url", "`URL` of the terms that a player accepts by signing up")
	f.Var(word{&site.Safety, setting.PageURL}, "safety-url", "`URL` of a page on staying safe, for players and parents")
	f.Var(word{&site.Support, setting.Contact}, "support", "email `address` or URL at which players get help")
	f.Var(texts{values: &site.reserved}, "reserved-nicknames", "`names` that nobody may sign up with, beside admin, moderator and the site's")
	f.Var(&site.barred, "barred-words", "`file` of words that no new nickname may have, one on each line")
}

// site is what makes a cluster an operator's own.
type site struct {
	web.Site
	reserved []string
	barred   wordsFile
}

// applySite comes after all the flags, since the areas that it sets begin from their defaults.
func (s *settings) applySite() {
	s.gateway.Site, s.actors.Tables.Site = s.site.Site, s.site.Name
	s.actors.Players.CheckNickname = nickname.NewFilter(s.site.Name, s.site.reserved, s.site.barred.words).Check
}

// wordsFile is a list of barred words as a flag.
type wordsFile struct {
	name    string
	words   nickname.Words
	skipped []string
}

func (*wordsFile) Type() string     { return "string" }
func (w *wordsFile) String() string { return w.name }

func (w *wordsFile) Set(name string) error {
	if w.name != "" {
		return fmt.Errorf("it takes one file, and has %s already", w.name)
	}
	if w.name = name; name == "" {
		return nil
	}
	text, err := readText(name)
	if err == nil {
		w.words, w.skipped, err = nickname.ReadWords(string(text))
	}
	return err
}

func (w *wordsFile) doubts() []string {
	const shown = 10
	if len(w.skipped) > shown {
		return append(w.skipped[:shown:shown], fmt.Sprintf("%d more are left out", len(w.skipped)-shown))
	}
	return w.skipped
}
