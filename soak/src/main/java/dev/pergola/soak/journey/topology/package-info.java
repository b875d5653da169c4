/** The topology journey: sites, controllers, gateways and devices, and what a fault among them reaches. */
package dev.pergola.soak.journey.topology;
