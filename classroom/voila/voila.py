"""The lessons without their code: `python run.py voila` starts Voilà with this file."""

c = get_config()  # noqa: F821

# An exercise cannot be answered where no code shows.
c.TagRemovePreprocessor.enabled = True
c.TagRemovePreprocessor.remove_cell_tags = {"exercise"}

# Voilà's page asks the web for icons that it already has, and a bad network would hold it up.
policy = "frame-ancestors 'self'; style-src 'self' 'unsafe-inline' blob:"
c.Voila.tornado_settings = {"headers": {"Content-Security-Policy": policy}}

# Each page has a kernel. Stop those that have been idle, with no tab open, for ten minutes.
c.MappingKernelManager.cull_idle_timeout = 600
