// The description of the routes needs a token, which stays in this page's memory.
document.getElementById('sign-in').addEventListener('submit', async (event) => {
  event.preventDefault();
  const token = document.getElementById('token').value.trim();
  const problem = document.getElementById('problem');
  try {
    const reply = await fetch('openapi.json', { headers: { Authorization: `Bearer ${token}` } });
    const spec = await reply.json();
    problem.textContent = reply.ok ? '' : spec.detail;
    if (reply.ok) {
      const page = SwaggerUIBundle({
        spec,
        dom_id: '#routes',
        validatorUrl: null,
        onComplete: () => page.preauthorizeApiKey('token', token),
      });
    }
  } catch (error) {
    problem.textContent = error.message;
  }
});
