# build-aux/update-translations extracts the strings, since xgettext alone cannot read the examples.
translations = i18n.gettext('bayescope')[0]
